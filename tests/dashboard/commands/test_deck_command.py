import csv
from pathlib import Path

import pytest

from db.decks import library, spirit
from db.decks.deck_sheet import read_deck
from db.decks.starter import starter_deck
from db.sqlite.tables import DeckRow
from engine.text import LANGUAGES

SAMPLE = Path(__file__).parents[2] / "samples" / "deck.csv"
HEADER, *ROWS = SAMPLE.read_text("utf-8").splitlines()
EXPORTED = f"{HEADER},also,effect,sharing_effect\n" + "".join(f"{row},,,\n" for row in ROWS)


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / "cards.csv"
        path.write_text(text, "utf-8")
        return path

    return write


def test_an_imported_deck_exports_as_it_came_and_says_what_it_lacks(velada):
    code, out, err = velada("deck", "import", SAMPLE, "--name", "Ours")
    assert (code, err) == (0, "")
    assert out.splitlines() == [
        "Imported 7 cards into “Ours” (English).",
        "To deal an easy game, it lacks 2 grey Locations, 2 black Locations, 3 grey Events, 2 black Events"
        " and 6 Thorns.",
        "To deal a normal game, it lacks 5 grey Locations, 2 black Locations, 6 grey Events, 2 black Events"
        " and 9 Thorns.",
    ]
    assert velada("deck", "export", "ours") == (0, EXPORTED, "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_starter_deck_exports_and_imports_back_equal(velada, file, lang):
    _, text, _ = velada("deck", "export", f"starter-{lang}")
    assert read_deck(text.encode()).cards == starter_deck(lang)
    assert "can deal normal and easy" in velada("deck", "import", file(text), "--name", "Copy")[1]
    assert velada("deck", "export", "Copy")[1] == text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("options", "count"), [((), 56), (("--spoilers",), 72)])
def test_spirits_cards_export_whole_and_the_locked_ones_only_when_asked(velada, lang, options, count):
    code, out, err = velada("deck", "export", f"spirit-{lang}", *options)
    assert (code, err) == (0, "")
    rows = list(csv.DictReader(out.splitlines()))
    assert [row["kind"] for row in rows] == ["ghost"] * count + ["question"] * 36
    every = spirit.ghosts(lang, spirit.LEVELS)
    for row, card in zip(rows, every[:count] + spirit.questions(lang), strict=True):
        said = {column: cell for column, cell in row.items() if cell and column != "kind"}
        assert said == {part: str(value) for part, value in vars(card).items()} | {"lang": lang}


def test_spirits_cards_are_imported_as_a_deck_that_exports_as_it_came(velada, file):
    exported = velada("deck", "export", "Spirit-en")[1]
    code, out, _ = velada("deck", "import", file(exported), "--name", "Ghosts")
    assert (code, "for up to 6 players" in out) == (0, True)
    assert velada("deck", "export", "Ghosts")[1] == exported
    code, _, err = velada("deck", "import", SAMPLE, "--name", "Ghosts", "--replace")
    assert (code, "for another game" in err) == (1, True)


def test_a_deck_that_was_already_called_spirit_en_stays_the_groups(velada, store):
    with store.write() as session:
        session.add(DeckRow(id="old", name="spirit-en", name_key="spirit-en", lang="en"))
    assert velada("deck", "import", SAMPLE, "--name", "spirit-en", "--merge")[0] == 0
    assert velada("deck", "export", "spirit-en")[1] == EXPORTED


@pytest.mark.parametrize(
    ("lang", "place"), [("en", "Row 6, column “hands”"), ("es", "Fila 6, columna «hands»"), ("fr", "Ligne 6")]
)
def test_one_bad_cell_is_named_and_nothing_is_imported(velada, file, data_folder, monkeypatch, lang, place):
    monkeypatch.setenv("VELADA_LANG", lang)
    bad = file(SAMPLE.read_text("utf-8").replace("sewn,2", "sewn,9"))
    code, out, err = velada("deck", "import", bad, "--name", "Ours")
    assert (code, out, data_folder.exists()) == (1, "", False)
    assert place in err


def test_an_existing_deck_changes_only_when_told_how(velada, file, store):
    velada("deck", "import", SAMPLE, "--name", "Ours")
    more = ("deck", "import", file("kind,colour,title\nlocation,grey,The Attic\n"), "--name", "ours")

    def count():
        return len(library.cards(store, library.named(store, "Ours").id))

    code, _, err = velada(*more)
    assert (code, "--merge or --replace" in err, count()) == (1, True, 7)
    assert (velada(*more, "--merge")[0], count()) == (0, 8)
    assert (velada(*more, "--replace")[0], count()) == (0, 1)


def test_whatever_was_assumed_or_left_out_is_said(velada, file, store):
    path = file("tipo;título\nLocalización;Sala de los espejos\nLocalización;Sala de los espejos\n")
    out = velada("deck", "import", path, "--name", "Guessed")[1]
    for remark in (
        "suggest Spanish",
        "these columns: colour, text,",
        "1 row repeats",
        "neither grey nor black",
    ):
        assert remark in out
    assert "suggest" not in velada("deck", "import", path, "--name", "Told", "--lang", "fr")[1]
    assert [deck.lang for deck in library.decks(store) if not deck.starter] == ["es", "fr"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("export", "Theirs"), "No deck is called “Theirs”. The decks are: starter-en,"),
        (("export", "spirit"), "starter-fr, spirit-en, spirit-es, spirit-fr."),
        (("export", "starter-en", "--spoilers"), "has no locked cards"),
        (("import", SAMPLE, "--name", "Spirit-EN"), "name of Spirit's built-in cards"),
        (("import", SAMPLE, "--name", "spirit-fr", "--replace"), "name of Spirit's built-in cards"),
        (("import", "nowhere.csv", "--name", "Ours"), "no file at nowhere.csv"),
        (("import", SAMPLE, "--name", "starter-en"), "starter deck cannot be changed"),
        (("import", SAMPLE, "--name", " "), "name cannot be empty"),
        (("import", SAMPLE), "--name"),
        ((), "import,export"),
    ],
)
def test_bad_input_exits_1_and_names_the_cause(velada, store, arguments, cause):
    code, out, err = velada("deck", *arguments)
    assert (code, out, cause in err) == (1, "", True)
    assert all(deck.starter for deck in library.decks(store))
