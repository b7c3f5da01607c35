"""Imports read what is clear, and ask about the rest before they save it."""

import io
import re
import shlex
import zipfile
from pathlib import Path

import pytest

from db.archive import players
from db.archive.plays import plays
from db.decks import edits, library
from db.games import doctor, log
from engine.espinas.cards import Card
from tests.db.formats.test_sheets import workbook

ODD = Path(__file__).parents[2] / "samples" / "odd"
FRIENDS, AMIGOS = "Léa, Hugo, Paul", "Ana, José, Luis"
HEADER = "date;game;players;result;score\n"


@pytest.fixture
def run(velada, store, tmp_path):
    """Imports a sample or a text. Gives the exit code, and the options that the questions offer."""

    def run(source, *options):
        if not isinstance(source, Path):
            (tmp_path / "file").write_bytes(source if isinstance(source, bytes) else source.encode())
        code, *said = velada("import", source if isinstance(source, Path) else tmp_path / "file", *options)
        return code, re.findall(r'^  (--\S+(?: "[^"]*"| \S+)?)', "".join(said), re.MULTILINE)

    return run


def here(store):
    parts = ((p.date, p.mode, ", ".join(p.players), p.result, p.score, p.notes) for p in plays(store))
    return [" ".join(str(part) for part in each if part not in (None, "")) for each in parts]


CLEAR = {
    "windows-read-as-dos.csv": [f"2025-10-25 normal {FRIENDS} won 55 à côté du feu"],
    "windows-read-as-mac.csv": [f"2025-10-25 normal {FRIENDS} won 55 Déjà vu"],
    "windows-header-lost.csv": [f"2025-10-25 {FRIENDS} won Assis à côté du feu"],
    "merged-mode.ods": ["2026-03-14 easy Ana, Bo, Cy won 55", "2026-03-21 easy Ana, Bo, Cy won 60"],
    "myludo.csv": [f"2026-03-14 {FRIENDS} won Aux bougies", f"2026-03-21 {FRIENDS} lost"],
    "scores-after-names.csv": [f"2026-03-14 normal {FRIENDS} won 55"],
    "weekday-column.csv": [f"2025-10-25 {AMIGOS} won"],
    "rating-column.csv": [f"2025-10-25 {FRIENDS} won Bien"],
    "count-and-names.csv": [f"2025-10-25 {AMIGOS} won"],
    "names-with-dashes.csv": ["2025-10-25 Léa, Hugo, Jean-Paul won"],
    "other-results.csv": [f"2025-10-25 {FRIENDS} won", f"2025-10-26 {FRIENDS} lost"],
    "spaced-hour.csv": [f"2026-02-14 {FRIENDS} won"],
}


@pytest.mark.parametrize("name", CLEAR)
def test_a_clear_file_raises_no_question_and_adds_its_plays_once(run, store, name):
    assert (run(ODD / name), run(ODD / name), here(store)) == ((0, []), (0, []), CLEAR[name])


@pytest.mark.parametrize(
    "text",
    [
        "Día;Fecha;Juego;Jugadores;Resultado;Puntos\n17;17/01/2026;Espinas;Ana, Bo y Cy;Éxito;35",
        "Date;When;Game;Players;Who;Result;Score;Total\nSat;2026-01-17;Espinas;3;Ana – Bo – Cy;won;;35",
        "Date;Jeu;Joueurs;Résultat\n17/01/2026;Espinas;Ana : 35 pts, Bo : 35 pts, Cy : 35 pts;Succès",
        "Date;Game;P3;P2;P1;Players;Won\n2026-01-17;Espinas;Cy [35];Bo [35];Ana [35];3;x\nTotal: 1;;;;;3;",
        "Date;Jeu;Joueurs;Résultat\n17/01/2026;Espinas;Ana (35), Bo, Cy;Gagné",
        "Date;Jeu;Joueurs;Résultat\n17/01/2026;Espinas;Ana 35 / Bo 35 / Cy 35;Gagné",
    ],
)
def test_a_column_is_chosen_by_its_contents_too(run, store, text):
    assert (run(text), here(store)) == ((0, []), ["2026-01-17 normal Ana, Bo, Cy won 35"])


def test_a_number_that_tells_people_apart_is_no_score(run, store):
    run(f"{HEADER}2026-01-17;Espinas;Ana (2), Guest 5, Guest 10;won;")
    assert here(store) == ["2026-01-17 normal Ana (2), Guest 5, Guest 10 won"]


def test_of_a_workbook_with_unknown_headers_the_sheet_with_dates_is_asked_about(run):
    log = [["Cuándo", "Peña"], ["2026-01-17", "A, B, C"]]
    data = workbook(Ranking=[["Player", "Score"], ["A", 5], ["B", 10]], Log=log)
    assert '--column "Cuándo=date"' in run(data)[1]


def test_a_logger_s_unfinished_and_excluded_plays_are_not_losses(run, store):
    rows = ("2026-01-17;Spirit;A, B, C;Non;Oui;Non", "2026-01-24;Spirit;A, B, C;Non;Non;Oui")
    run("\n".join(["Date;Titre;Joueurs;Coop Victoire;Incomplète;Exclue", *rows]))
    assert here(store) == ["2026-01-17 A, B, C abandoned"]


def test_a_merged_ods_cell_is_found_after_repeated_rows_and_columns(run, store):
    with zipfile.ZipFile(ODD / "merged-mode.ods") as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        row, gap = b"<table:table-row>", b'<table:table-cell table:number-columns-repeated="2"/>'
        top = b'<table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>'
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(row, row + gap).replace(row, top + row, 1))
    run(file.getvalue())
    assert here(store) == CLEAR["merged-mode.ods"]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_mac_or_dos_text_is_refused_until_its_encoding_is_named(run, store, encoding):
    data = (ODD / "mac.csv").read_bytes().decode("mac_roman").encode(encoding)
    code, offered = run(data)
    assert (code, f"--encoding {encoding}" in offered, here(store)) == (1, True, [])
    assert (run(data, "--encoding", encoding), run(data)) == ((0, []), (0, []))
    assert here(store) == ["2025-10-25 Chloé, Hugo, Paul won"]


def test_unknown_headers_and_words_are_asked_once_for_their_layout(run, store):
    header = "Cuándo;Caja;Peña;Desenlace;Tanteo;Anécdota\n"
    text = f"{header}17/01/2026;Espinas;Ana, Bo, Cy;Bravo;35;Frío\n"
    fields = ["date", "game", "players", "result", "score", "notes"]
    answers = [f'--column "{a}={b}"' for a, b in zip(header.strip().split(";"), fields, strict=True)]
    code, offered = run(text)
    assert code == 1 and set(answers) < set(offered)
    options = shlex.split(" ".join(answers))
    assert run(text, *options) == (1, [f'--word "Bravo={each}"' for each in ("won", "lost", "abandoned")])
    assert run(text, *options, "--word", "bravo=won", "--dry-run")[0] == 0
    assert (run(text)[0], here(store)) == (1, [])
    run(text, *options, "--word", "bravo=won")
    assert run(f"{text}24/01/2026;Espinas;Ana, Bo, Cy;BRAVO;40;\n") == (0, [])
    assert here(store) == [
        "2026-01-17 normal Ana, Bo, Cy won 35 Frío",
        "2026-01-24 normal Ana, Bo, Cy won 40",
    ]
    assert (run(f"{HEADER}2026-02-17;Spirit;Ana, Bo, Cy;Bravo;")[0], doctor.examine(store)) == (1, (2, []))


def test_no_seat_under_an_unknown_header_is_dropped_unasked(run, store):
    text = "date;game;North;East;South;West;result\n2026-01-17;Spirit;A;B;C;D;won"
    seats = [f"--column={title}=one_player" for title in ("North", "East", "South", "West")]
    assert '--column "West=one_player"' in run(text, *seats[:3])[1]
    assert (run(text, *seats), here(store)) == ((0, []), ["2026-01-17 A, B, C, D won"])


def test_a_sheet_with_no_header_keeps_its_first_row(run, store):
    text = "2026-01-17;Spirit;A, B, C;won\n2026-01-24;Spirit;A, B, C;lost"
    assert run(text, *shlex.split(" ".join(each for each in run(text)[1] if "ignore" not in each)))[0] == 0
    assert here(store) == ["2026-01-17 A, B, C won", "2026-01-24 A, B, C lost"]


def test_two_columns_of_dates_are_a_question(run, store):
    text = "Fecha;Día;Juego;Jugadores;Resultado\n17/01/2026;18/01/2026;Spirit;A, B, C;won"
    assert run(text)[0] == 1
    assert (run(text, "--column", "Día=date"), here(store)) == ((0, []), ["2026-01-18 A, B, C won"])


def test_the_game_and_the_date_order_are_remembered_for_one_file_only(run):
    text = "date;players;result\n01/02/2026;A, B, C;won"
    assert run(text) == (1, ["--game espinas", "--game spirit", "--dates dmy", "--dates mdy"])
    assert (run(text, "--game", "spirit", "--dates", "dmy"), run(text)) == ((0, []), (0, []))
    assert run(text.replace("01/", "03/"))[0] == 1


def test_a_bad_row_can_be_left_out(run, store):
    text = f"{HEADER}2026-01-17;Espinas;A, B, C;won;52\n2026-01-24;Espinas;A, B, C;won;50"
    assert (run(text), here(store)) == ((1, ['--skip "2"']), [])
    assert (run(text, "--skip", "2"), here(store)) == ((0, []), ["2026-01-24 normal A, B, C won 50"])


def test_full_names_are_a_question_and_then_the_same_people(run, store):
    run(ODD / "first-names.csv")
    assert '--player "Ana Ruiz=Ana"' in run(ODD / "full-names.csv")[1]
    run(ODD / "full-names.csv", "--player", "Ana Ruiz=Ana", "--player", "Bruno Gil=Bruno")
    players.rename(store, "Ana", "Anita")
    assert run(f"{HEADER}2026-02-17;Spirit;Ana Ruiz, Bruno Gil, Dani;won;") == (0, [])
    assert here(store) == [
        "2026-01-17 normal Anita, Bruno, Chloé won 35",
        "2026-02-17 Anita, Bruno, Dani won",
    ]


@pytest.mark.parametrize(
    ("names", "asked"),
    [("Anna", 1), ("Chloe", 1), ("Ruiz Ana", 1), ("Bru G.", 1), ("Ana R, Ana", 0), ("Bruna", 0), ("Al", 0)],
)
def test_which_names_are_asked_about(run, store, names, asked):
    run(ODD / "first-names.csv")
    text = f"{HEADER}2026-02-17;Spirit;{names}, X, Y;won;"
    assert (len(run(text)[1]), len(plays(store))) == (2 * asked, 2 - asked)
    assert (run(text, "--player", "Ana")[0], run(text, "--player", "new"), len(plays(store))) == (
        1,
        (0, []),
        2,
    )


def test_the_same_day_game_and_score_is_a_question_whatever_the_names(run, store):
    run(ODD / "first-names.csv")
    assert run(f"{HEADER}2026-01-17;Espinas;X, Y, Z;won;35") == (0, ["--update", "--lookalikes"])
    assert (run(f"{HEADER}2026-01-17;Espinas;X, Y, Z;won;40"), len(plays(store))) == ((0, []), 2)


@pytest.mark.parametrize(("answer", "outcome"), [("won", "won 55"), ("1=lost", "lost")])
def test_a_score_with_no_winner_is_asked_once(run, store, answer, outcome):
    assert (run(ODD / "no-winner.xml"), here(store)) == ((0, ['--result "1=won"', '--result "1=lost"']), [])
    assert (run(ODD / "no-winner.xml", "--result", answer), run(ODD / "no-winner.xml")) == ((0, []), (0, []))
    assert here(store) == [f"2026-02-06 normal Ana, Bruno, Chloé {outcome}"]


def test_a_score_with_no_winner_holds_up_no_other_row(run, store):
    text = f"{HEADER}2026-01-17;Espinas;A, B, C;no;55\n2026-01-24;Espinas;A, B, C;yes;50"
    assert (run(text)[0], here(store)) == (0, ["2026-01-24 normal A, B, C won 50"])
    assert (run(text, "--result", "2=won"), run(text)) == ((0, []), (0, []))
    assert [play.score for play in plays(store)] == [55, 50]


@pytest.mark.parametrize("name", ["plays.csv", "bgstats.json"])
def test_a_deleted_game_comes_back_only_on_request(run, velada, store, name):
    run(ODD.parent / name)
    before, export = here(store), velada("plays")[1]
    log.delete(store, plays(store)[0].id)
    assert (run(ODD.parent / name), run(export), here(store)) == (*[(0, ["--deleted"])] * 2, before[1:])
    assert (run(ODD.parent / name, "--deleted"), run(ODD.parent / name)) == ((0, []), (0, []))
    assert (here(store), doctor.examine(store)[1]) == (before, [])


@pytest.mark.parametrize("rest", ["Espinas;A, B, C;won;55", "Spirit;A, B, C;lost;"])
def test_a_date_corrected_by_a_day_is_the_same_play(run, store, rest):
    run(f"{HEADER}2026-01-17;{rest}")
    assert run(f"{HEADER}2026-01-18;{rest}") == (0, ["--update", "--lookalikes"])
    run(f"{HEADER}2026-01-18;{rest}", "--update")
    assert [play.date.day for play in plays(store)] == [18]
    assert (run(f"{HEADER}2026-01-18;{rest}\n2026-01-19;{rest}"), len(plays(store))) == ((0, []), 2)


@pytest.mark.parametrize(
    ("name", "lang", "text"),
    [("windows-deck.csv", "fr", "Réserve"), ("deck-taken-for-english.csv", "es", "silbato")],
)
def test_a_deck_from_windows_has_its_accents_and_its_language(velada, store, name, lang, text):
    velada("deck", "import", ODD / name, "--name", "Ours")
    assert (library.named(store, "Ours").lang, text in velada("deck", "export", "Ours")[1]) == (lang, True)


def test_a_sheet_added_to_a_deck_erases_nothing_and_names_its_changes(velada, store, tmp_path):
    deck = edits.create(store, "Ours", "en", [Card("thorn", title="Toll", text="Pay.", effect="drain")])
    (sheet := tmp_path / "more.csv").write_text("kind,title,text,effect\ntrap,Toll,Pay up.,\nTotal,1,,")
    assert '--word "trap=thorn"' in velada("deck", "import", sheet, "--name", "Ours", "--merge")[2]
    said = velada("deck", "import", sheet, "--name", "Ours", "--merge", "--word", "trap=thorn")[1]
    assert "“Toll” changes. Text: Pay. → Pay up." in said and "a total, in row 3" in said
    assert library.cards(store, deck.id) == (Card("thorn", title="Toll", text="Pay up.", effect="drain"),)
    assert velada("deck", "import", sheet, "--name", "Ours", "--merge")[0] == 0


@pytest.mark.parametrize("command", ["plays", "deck export starter-fr", "deck export spirit-es"])
def test_output_writes_what_would_be_printed_and_never_over_a_database(velada, run, store, tmp_path, command):
    run(ODD / "first-names.csv")
    assert velada(*command.split(), "--output", tmp_path / "out.csv") == (0, "", "")
    assert (tmp_path / "out.csv").read_bytes() == velada(*command.split())[1].encode()
    for path in (store.path, tmp_path, tmp_path / "no" / "folder.csv"):
        code, _, said = velada(*command.split(), "--output", path)
        assert (code, str(path) in said, len(plays(store))) == (1, True, 1)
