"""The headers and values of a sheet of plays, in English, Spanish and French."""

from typing import Literal

Result = Literal["won", "lost", "abandoned"]

# The columns that we print, in order, each with the other names that we read.
COLUMNS = {
    "id": ("uuid", "play id", "identificador", "identifiant"),
    "date": ("day", "played", "played on", "date played", "play date", "when", "fecha", "día", "jour"),
    "game": ("game name", "juego", "jeu"),
    "mode": ("difficulty", "modo", "dificultad", "difficulté"),
    "players": (
        "who", "names", "player names", "jugadores", "jugadoras", "joueurs", "joueuses", "participants",
    ),
    "result": ("outcome", "won", "win", "resultado", "victoria", "résultat", "issue", "victoire"),
    "score": ("points", "pts", "final score", "puntuación", "puntos", "puntaje", "score final"),
    "resolved": (
        "scenes resolved", "resolved scenes", "resueltas", "escenas resueltas", "résolues",
        "scènes résolues",
    ),
    "thorns": ("espinas", "épines"),
    "dead": ("deaths", "muertos", "muertes", "morts"),
    "journey": ("viaje", "viaje iniciático", "voyage", "voyage initiatique"),
    "fulfilled": ("cumplidos", "cumplidas", "remplies", "respectées"),
    "forgotten": ("olvidados", "olvidadas", "olvido", "oubliées", "oubli"),
    "bonus": ("bonificación", "bono"),
    "listening": ("listening value", "escucha", "valor de escucha", "écoute", "valeur d'écoute"),
    "level": ("listening level", "nivel", "nivel de escucha", "niveau", "niveau d'écoute"),
    "right_card": ("correct card", "carta correcta", "carta acertada", "bonne carte"),
    "fate": ("destino", "destin", "sort"),
    "notes": (
        "note", "comment", "comments", "remarks", "notas", "comentario", "comentarios", "observaciones",
        "commentaire", "commentaires", "remarques",
    ),
    "starter": ("starter deck", "mazo inicial", "paquet de départ"),
}  # fmt: skip
# Some people give each seat a column. More than a table holds, so that too many is noticed.
SEATS = {f"player {n}": (f"p{n}", f"jugador {n}", f"joueur {n}", f"j{n}") for n in range(1, 11)}
HEADERS = {**COLUMNS, **SEATS}
# These may mean something else, so each counts only in a sheet with no better name for its column.
LOOSELY = {
    "date": ("evening", "night", "session date", "game date", "fecha de la partida", "soirée"),
    "game": ("title", "board game", "título", "titre", "juego de mesa", "nom du jeu"),
    "mode": ("variant", "game mode", "variante", "modo de juego", "mode de jeu"),
    "players": (
        "team", "group", "table", "people", "who played", "played by", "played with", "player", "equipo",
        "grupo", "participantes", "nombres", "quiénes", "équipe", "groupe", "noms", "qui",
    ),
    "result": ("win/loss", "won/lost", "w/l", "victory", "ganada", "ganamos", "gagné", "gagnée"),
    "score": (
        "total", "total score", "total points", "team score", "final points", "puntuación total",
        "puntuación final", "puntos totales", "total de puntos", "score total", "total des points",
    ),
    "notes": ("remark", "observation", "observations", "memo", "nota", "observación", "remarque"),
}  # fmt: skip

FOOTERS = {"total", "totals", "totales", "totaux", "average", "media", "promedio", "moyenne"}
YES = ("yes", "y", "true", "1", "x", "sí", "verdadero", "oui", "vrai")
NO = ("no", "n", "false", "0", "falso", "non", "faux")
MODES = {"normal": ("normal", "normale", "standard", "estándar"), "easy": ("easy", "fácil", "facile")}
RESULTS: dict[Result, tuple[str, ...]] = {
    "won": (
        "won", "win", "w", "victory", "survived", "ganada", "ganado", "ganamos", "victoria", "gagné",
        "gagnée", "victoire", *YES,
    ),
    "lost": (
        "lost", "loss", "lose", "l", "defeat", "perdida", "perdido", "perdimos", "derrota", "perdu",
        "perdue", "défaite", *NO,
    ),
    "abandoned": (
        "abandoned", "unfinished", "abandonada", "abandonado", "abandono", "abandonné", "abandonnée",
        "abandon",
    ),
}  # fmt: skip
FATES = {
    "beyond": ("beyond", "the beyond", "más allá", "au-delà"),
    "stays": ("stays", "stayed", "se queda", "permanece", "reste"),
    "limbo": ("limbo", "limbes"),
}
