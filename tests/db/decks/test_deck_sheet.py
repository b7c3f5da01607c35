import csv
import io
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from db.decks.deck_sheet import COLUMNS, deck_csv, deck_xlsx, read_deck, template
from db.decks.library import MOST_CARDS
from db.decks.starter import starter_deck
from engine.errors import VeladaError
from engine.espinas.cards import Card, identity, tidy
from engine.text import LANGUAGES

SAMPLE = (Path(__file__).parents[2] / "samples" / "deck.csv").read_text("utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(SAMPLE))
CARDS = (
    Card("access", "", "Door", "The chain gives way at the first pull.", who="left"),
    Card("location", "grey", "Linen Store", "Shelves of folded sheets, still warm.", who="right"),
    Card(
        "location",
        "black",
        "Doctor Muñoz's Study",
        "Every clock has stopped at a different hour.",
        who="chosen",
    ),
    Card(
        "event",
        "grey",
        "",
        "A tin whistle lies in a bowl of sour milk.",
        ("tin whistle", "bowl"),
        ("sour milk",),
        1,
    ),
    Card(
        "event",
        "black",
        "",
        "Three milk teeth are sewn to a pillow.",
        ("three teeth", "pillow"),
        ("milk", "sewn"),
        2,
    ),
    Card("thorn", "", "The Lift", "The doors close on whoever stood beside you.", who="left"),
    Card("character", "", "Héctor", "Look at one Location for free.", sharing="Never gives a Truce."),
)
SPANISH = (
    "Tipo,Color,Título,Texto,Términos clave,Términos secundarios,Manos,Quién,Compartir,Idioma",
    "Acceso,Localización,Evento,Espina,Personaje,gris,negra,izquierda,derecha,a elegir,inglés",
)
FRENCH = (
    "Type,Couleur,Titre,Texte,Termes-clés,Termes secondaires,Mains,Qui ?,Partage,Langue",
    "accès,lieu,évènement,épine,personnage,grise,noir,gauche,droite,au choix,anglais",
)


def as_csv(rows, encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def respelt(words, header=HEADER):
    return [header, *([words.get(cell, cell) for cell in row] for row in ROWS)]


def translated(header, values):
    english = [
        "access",
        "location",
        "event",
        "thorn",
        "character",
        "grey",
        "black",
        "left",
        "right",
        "chosen",
        "en",
    ]
    return respelt(dict(zip(english, values.split(","), strict=True)), header.split(","))


def changed(number, column, value):
    rows = [list(row) for row in (HEADER, *ROWS)]
    rows[number - 1][HEADER.index(column)] = value
    return rows


def refusal(data):
    with pytest.raises(VeladaError) as caught:
        read_deck(data)
    return caught.value


LAYOUTS = {
    "plain": [HEADER, *ROWS],
    "title above": [["Our Espinas cards"], [], HEADER, *ROWS],
    "empty rows": [HEADER, [], *ROWS[:3], [""] * 10, *ROWS[3:], []],
    "extra columns": [["no.", *HEADER, "remarks"], *(["1", *row, "worn"] for row in ROWS)],
    "columns reversed": [row[::-1] for row in (HEADER, *ROWS)],
    "capitals": respelt({"event": "EVENT", "black": "Black", "en": "EN"}, [h.upper() for h in HEADER]),
    "american": respelt({"grey": "gray"}, [h.replace("colour", "Color").replace("_", " ") for h in HEADER]),
    "padded": [[f" {cell} " for cell in row] for row in (HEADER, *ROWS)],
    "terms on their own lines": respelt(
        {"milk; sewn": "milk\nsewn", "tin whistle; bowl": "tin whistle;bowl;"}
    ),
    "hands as decimals": respelt({"1": "1.0", "2": "2,0"}),
    "dashes for nothing": [HEADER, *([*row[:4], *(cell or "-" for cell in row[4:])] for row in ROWS)],
    "grey Access": changed(2, "colour", "grey"),
    "no hands on a Location": changed(3, "hands", "0"),
    "spanish": translated(*SPANISH),
    "french": translated(*FRENCH),
}
SAVES = {
    "utf-8": as_csv,
    "BOM": lambda rows: as_csv(rows, "utf-8-sig"),
    "Windows with semicolons": lambda rows: as_csv(rows, "cp1252", delimiter=";"),
    "Unicode text": lambda rows: as_csv(rows, "utf-16", delimiter="\t"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "xlsx": as_xlsx,
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_sample_reads_the_same_however_it_is_laid_out_and_saved(layout, save):
    deck = read_deck(SAVES[save](LAYOUTS[layout]))
    assert (deck.cards, deck.lang, deck.absent) == (CARDS, "en", ())


def test_the_sample_is_written_back_byte_for_byte_with_the_columns_that_it_lacks():
    rows = SAMPLE.replace("\n", ",,,\n")
    assert deck_csv(CARDS, "en") == rows.replace("lang,,,", "lang,also,effect,sharing_effect")


@pytest.mark.parametrize("write", [lambda *deck: deck_csv(*deck).encode(), deck_xlsx])
def test_other_wordings_are_read_and_written(write):
    rows = [["kind", "title", "key terms", "También"], ["location", "Lift", "", "Elevator\nHoist"]]
    cards = read_deck(as_csv([*rows, ["event", "", "torch; pram", "torch = flashlight; buggy=PRAM"]])).cards
    assert [card.also for card in cards] == [("Elevator", "Hoist"), ("torch = flashlight", "buggy=PRAM")]
    assert read_deck(write(cards, "en")).cards == cards


@pytest.mark.parametrize(
    ("kind", "also", "key"),
    [
        ("thorn", "Elevator", "deck_stray_cell"),
        ("location", "lif = elevator", "deck_stray_wording"),
        ("location", "x" * 501, "cell_too_long"),
    ],
)
def test_a_wording_that_could_never_count_is_refused(kind, also, key):
    error = refusal(as_csv([["kind", "title", "also"], [kind, "Lift", also]]))
    assert (error.key, error.values["column"]) == (key, "also")


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    ("row", "column", "value", "key"),
    [
        (3, "kind", "room", "cell_not_a_choice"),
        (3, "kind", "", "cell_empty"),
        (3, "colour", "green", "cell_not_a_choice"),
        (3, "title", "", "cell_empty"),
        (3, "title", "x" * 81, "cell_too_long"),
        (8, "title", "x" * 31, "cell_too_long"),
        (3, "text", "x" * 501, "cell_too_long"),
        (3, "who", "opposite", "cell_not_a_choice"),
        (3, "key_terms", "sheets", "deck_stray_cell"),
        (3, "secondary_terms", "warm", "deck_stray_cell"),
        (3, "hands", "2", "deck_stray_cell"),
        (3, "sharing", "Freely.", "deck_stray_cell"),
        (5, "who", "left", "deck_stray_cell"),
        (5, "key_terms", " ; ", "cell_empty"),
        (5, "key_terms", "a;" * 150, "cell_too_long"),
        (5, "hands", "1.5", "cell_not_whole"),
        (5, "hands", "6", "deck_hands"),
        (5, "hands", "-1", "deck_hands"),
        (6, "key_terms", "Bowl; tin whistle", "deck_row_twice"),
        (4, "title", "LINEN  STORE", "deck_row_twice"),
        (6, "lang", "de", "cell_not_a_choice"),
        (6, "lang", "es", "deck_two_languages"),
    ],
)
def test_a_doubtful_cell_is_refused_by_its_row_and_column(save, row, column, value, key):
    error = refusal(save(changed(row, column, value)))
    assert (error.key, error.values["row"], error.values["column"]) == (key, str(row), column)


def test_a_refusal_uses_the_row_number_and_header_that_the_user_sees():
    header, *rows = translated(*SPANISH)
    rows[3][6] = "dos"
    error = refusal(as_xlsx([["Mazo"], [], header, *rows]))
    assert (error.values["row"], error.values["column"], error.values["value"]) == ("7", "Manos", "dos")


def test_terms_whose_semicolon_lacks_its_quotes_are_refused_rather_than_shifted():
    error = refusal("\n".join(";".join(row) for row in (HEADER, *ROWS)).encode())
    assert error.values["row"] == "5"


def test_a_row_given_twice_is_one_card_and_is_counted():
    deck = read_deck(as_csv([HEADER, *ROWS, ROWS[1]]))
    assert (deck.cards, deck.repeats) == (CARDS, 1)


def test_a_misspelt_header_is_reported_as_an_absent_column():
    assert read_deck(as_csv(changed(1, "hands", "hnads"))).absent == ("hands",)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_without_a_stated_language_the_words_decide(lang):
    assert read_deck(deck_csv(starter_deck(lang)[3:8], "").encode()).lang == lang


def test_a_stated_language_outranks_the_words():
    assert read_deck(deck_csv(CARDS, "fr").encode()).lang == "fr"


def test_a_file_without_cards_is_refused():
    assert refusal(as_csv([HEADER])).key == "deck_file_empty"
    assert refusal(b"date,game\n2026-03-14,Espinas\n").key == "sheet_columns"


def test_a_deck_may_reach_its_limit_but_not_pass_it():
    rooms = [Card("location", "grey", f"Room {n}") for n in range(MOST_CARDS + 1)]
    assert len(read_deck(deck_csv(rooms[:-1], "en").encode()).cards) == MOST_CARDS
    assert refusal(deck_csv(rooms, "en").encode()).key == "deck_too_big"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_template_imports_and_shows_every_kind_of_card(lang):
    deck = read_deck(template(lang))
    assert (deck.lang, deck.absent, len(deck.cards)) == (lang, (), 7)
    assert set(deck.cards) < set(starter_deck(lang))


def test_the_template_speaks_its_language():
    sheet = load_workbook(io.BytesIO(template("fr"))).active
    assert [sheet["A1"].value, sheet["B1"].value, sheet["A2"].value] == ["type", "couleur", "Accès"]


def test_exported_cells_cannot_run_as_formulas_and_come_back_unchanged():
    cards = (Card("event", "grey", "@A1", "=1+1", ("+2", "=3"), ("-4",), 0), Card("thorn", title="'=5"))
    text, book = deck_csv(cards, "en"), deck_xlsx(cards, "en")
    assert not [
        cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@"))
    ]
    assert "f" not in {cell.data_type for row in load_workbook(io.BytesIO(book)).active for cell in row}
    assert read_deck(text.encode()).cards == read_deck(book).cards == cards


PIECES = [*"aZñœ07,;\"'=+-@|\t ?<&🕯", "kind", "null", "1.0", "2026-03-14", "**"]
line = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
lines = st.lists(line, max_size=3).map("\n".join)
colour = st.sampled_from(["", "grey", "black"])
who = st.sampled_from(["", "self", "left", "right", "chosen", "nobody"])
any_card = st.one_of(
    st.builds(Card, st.sampled_from(["access", "thorn"]), title=line, text=lines, who=who),
    st.builds(Card, st.just("location"), colour, line, lines, who=who),
    st.builds(
        Card,
        st.just("event"),
        colour,
        text=lines,
        key_terms=st.tuples(line, line),
        secondary_terms=st.tuples(line.map("{}x".format)),
        hands=st.none() | st.integers(0, 5),
    ),
    st.builds(Card, st.just("character"), title=line.map(lambda name: name[:30]), text=lines, sharing=line),
)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(any_card.map(tidy).filter(identity), min_size=1, max_size=8, unique_by=identity))
def test_any_deck_imports_back_equal(cards):
    assert read_deck(deck_csv(cards, "es").encode()).cards == tuple(cards)
    assert read_deck(deck_xlsx(cards, "es")).cards == tuple(cards)


@pytest.mark.slow
@pytest.mark.parametrize("save", ["utf-8", "Windows with semicolons", "Unicode text", "xlsx"])
def test_a_damaged_file_is_refused_or_gives_a_deck_that_can_be_kept(save):
    rng, original = Random(5), SAVES[save](LAYOUTS["plain"])
    for _ in range(20 if save == "xlsx" else 300):  # each workbook takes a process
        data = bytearray(original)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 30])] = rng.choice(
                [b"", b",", b";", b'"', b"\n", rng.randbytes(2)]
            )
        cards = ()
        with suppress(VeladaError):
            cards = read_deck(bytes(data)).cards
        if cards:
            assert cards == tuple(map(tidy, cards))
            assert read_deck(deck_csv(cards, "en").encode()).cards == cards


def test_the_columns_are_those_of_the_sample():
    assert list(COLUMNS) == [*HEADER, "also", "effect", "sharing_effect"]


def test_effects_are_read_as_people_type_them_and_a_wrong_one_is_named():
    rows = "Kind;Name;Effect;Sharing effect\ncharacter;Mar;Take turn;NEIGHBOURS\nthorn;Toll;drain;-\n"
    cards = read_deck(rows.encode()).cards
    assert [(card.effect, card.sharing_effect) for card in cards] == [
        ("take_turn", "neighbours"),
        ("drain", ""),
    ]
    for row, key in (("thorn;Pit;ward;", "cell_not_a_choice"), ("location;Pit;drain;", "deck_stray_cell")):
        with pytest.raises(VeladaError) as refusal:
            read_deck((rows + row).encode())
        assert (refusal.value.key, refusal.value.values["row"]) == (key, "4")
