"""Espinas at the table: its panels, its errands, and what its templates may call."""

from collections.abc import Collection, Sequence
from typing import Any

from dashboard.table import errands, keepsakes
from dashboard.table.espinas import afterword, forms, phones
from dashboard.table.host import Done, Host, Sight
from db.archive import history, players
from db.games import rulings
from db.games.espinas import ESPINAS
from engine.actions import Action, Viewer
from engine.errors import VeladaError
from engine.espinas import checker, corrections, ending
from engine.espinas.actions import actions
from engine.espinas.cards import MOST_HANDS, join_terms
from engine.espinas.reveals import Reveal, reveals
from engine.espinas.setup import BLACK_SCENES, known_characters
from engine.espinas.state import Game
from engine.espinas.view import View, view
from engine.text import fold


def _panel(reveal: Reveal) -> str:
    return f"{reveal.what}/{reveal.of}".rstrip("/")


def _view(game: Game, viewer: Viewer, panel: str) -> View:
    asked = (reveal for reveal in reveals(game, viewer) if _panel(reveal) == panel)
    return view(game, viewer, next(asked) if panel else None)


def _panels(table: View) -> Collection[str]:
    if table.face_up:
        return afterword.panels(table.face_up)
    seats, secrets = range(len(table.seats)), [_panel(reveal) for reveal in table.reveals]
    return {
        *("rules", "abandon", "delete", *(["contest"] if table.contestable else [])),
        *(["overrule"] if table.stage == "thorn" and table.dealt else []),
        *([phones.HERE] if table.in_private is not None else []),
        *(["note"] if table.outcome else []),
        *(
            f"{name}/{seat}"
            for name in ("characters", "describe", "move", "ability", "adjust", "leave")
            for seat in seats
        ),
        *(f"adjust/{seat}/{user}" for seat in seats for user in seats),
        *secrets,
        *(f"warn/{secret}" for secret in secrets),
    }


def _then(action: Action, panel: Sequence[str]) -> str:
    """An ability with no effect leads on to the adjustments, which stay open until the table is done."""
    if action.name == "ability":
        return "adjust/{seat}/{seat}".format(**action.given)
    return "/".join(panel) if action.name in forms.ADJUSTMENTS else ""


def _foresee(game: Game, sight: Sight[View]) -> list[corrections.Consequence]:
    time = sight.panel[1]
    try:
        facts = corrections.correct_scene(game, time, **forms.correction(sight, time))
    except VeladaError:  # saving will say what is wrong
        return []
    return list(corrections.consequences(game, time, facts))


def _remember(sight: Sight[View], number: str) -> Done:
    taught = checker.lessons(sight.view.face_up) if sight.view.face_up else []
    if not (wanted := [ruling for at, ruling in enumerate(taught) if str(at) == number]):
        raise VeladaError("not_now")
    rulings.remember(sight.store, sight.view.lang, wanted)
    return Done()


def _suggestions(sight: Sight[View]) -> dict[str, Any]:
    """The whole deck, in one order: a card left out or moved up would show that this game has used it."""
    deck = () if sight.guest else forms.deck_of(sight)
    places = {card.title for card in deck if card.kind in ("access", "location")}
    events = {join_terms(card.key_terms) for card in deck if card.kind == "event"}
    cast = {card.title for card in known_characters(deck)}
    return {
        box: sorted(words, key=fold)
        for box, words in (("location", places), ("terms", events), ("name", cast))
    }


ESPINAS_TABLE = Host[View](
    ESPINAS,
    _view,
    actions,
    _panels,
    secrets=("narrate", "key", "vote", "doubt", "correct"),
    readers=forms.READERS | afterword.READERS,
    writings=("describe_character", "note_regression", *afterword.READERS),
    errands={"delete": lambda sight, _: errands.delete(sight), "remember": _remember},
    retyped=forms.retyped,
    then=_then,
    previews={"correct": _foresee},
    seat_panels=phones.seat_panels,
    held=("doubt",),
    lasting=("describe",),
    helpers={
        "phone_screen": phones.phone_screen,
        "table_screen": phones.table_screen,
        "BLACK_SCENES": BLACK_SCENES,
        "MOST_HANDS": MOST_HANDS,
        "scene_boxes": forms.scene_boxes,
        "suggestions": _suggestions,
        "scoring": ending,
        "have_played": players.have_played,
        "rank": history.rank,
        "lessons": checker.lessons,
        "remembered": rulings.remembered,
        **afterword.HELPERS,
        "picture": keepsakes.picture,
        "story": keepsakes.story,
        "keepsakes": keepsakes.of_game,
    },
)
