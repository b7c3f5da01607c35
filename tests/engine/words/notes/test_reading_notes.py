from random import Random

import pytest

from engine.text import LANGUAGES, STORY
from engine.words.notes import find_protagonist, marked, note_words, read_line, read_note, without_names
from tests.engine.espinas.night import refused
from tests.engine.words.notes.cases import cases

NAMES = ("Ana", "Nieves", "Bruno", "Héctor", "Chloé", "Rose", "Pierre")
PEOPLE = (("Nieves", "Ana"), ("Héctor", "Bruno"), ("Chloé",), ("Doctor Vidal", "Jean-Paul"), ("Rose",))


def checked(note, lang="en", flipped=()):
    words = [word for word in note_words(note, lang, NAMES, flipped) if word.checked]
    return tuple(" ".join(word.text for word in words if word.part == part) for part in ("location", "event"))


@pytest.mark.parametrize(
    ("lang", "note", "place", "event"),
    [
        ("en", "Window, Nieves finds burnt doll on a wire", "Window", "burnt doll wire"),
        ("en", "rats everywhere kitchen", "kitchen", "rats everywhere"),
        ("en", "In the flooded cellar a nun floats", "flooded cellar", "nun floats"),
        ("en", "a nun in the mirror of the bathroom", "bathroom", "nun mirror"),
        ("en", "2:15 x-ray room - bone saw", "x-ray room", "bone saw"),
        ("en", "kitchn, a rose", "kitchn", "rose"),
        ("en", "Ward A: Marta saw a goat", "Ward A", "goat"),
        ("en", "Sun Terrace", "Sun Terrace", ""),
        ("en", "Apiary loft: wax hands", "Apiary loft", "wax hands"),
        ("en", "a photo of the chapel", "", "photo chapel"),
        ("en", "kitchen knife in a loaf", "", "kitchen knife loaf"),
        ("en", "Blood: a bucket of it", "", "Blood bucket"),
        ("en", "Attic, a wig, Bruno screams, so creepy lol", "Attic", "wig"),
        ("en", "Bruno screams", "", ""),
        ("en", "Attic, missed the rest", "Attic", ""),
        ("es", "Nieves oye un bebé al fondo del pasillo norte", "pasillo norte", "bebé"),
        ("es", "sala de calderas una nota quemada jajaja", "sala calderas", "nota quemada"),
        ("fr", "Aile est, un mur de pierre qui saigne", "Aile est", "mur pierre saigne"),
        ("fr", "Nieves porte une robe rouge", "", "porte robe rouge"),
        ("fr", "au sous-sol un cri, tout le monde a peur", "sous-sol", "cri"),
    ],
)
def test_a_note_is_read_into_its_place_and_its_event(lang, note, place, event):
    assert checked(note, lang) == (place, event)


def test_a_tapped_word_is_added_or_removed_and_stays_so_as_the_note_grows():
    ids = {word.text: word.id for word in note_words("Window, Nieves finds a Wire", "en", NAMES)}
    tapped = (ids["Wire"], ids["Nieves"])
    assert checked("Old window, Nieves finds a doll on a wire", flipped=tapped) == (
        "Old window",
        "Nieves doll",
    )


@pytest.mark.parametrize(
    ("lang", "line", "seat"),
    [
        ("en", "Nieves, at the window, a burnt doll on a wire", 0),
        ("en", "a doll, the window, ANA", 0),
        ("en", "Nieves (Ana), attic", 0),
        ("en", "hector in the attic", 1),
        ("en", "Neives, attic, a doll", 0),
        ("en", "Anna, attic", 0),
        ("en", "chloe finds a rose", 2),
        ("en", "Vidal, attic", 3),
        ("en", "jean paul, attic", 3),
        ("en", "attic, a rose, Rose", 4),
        ("en", "Nieves, the attic, Bruno's coat", 0),
        ("en", "Bruno's reflection blinks", 1),
        ("es", "en el patio Héctor ve nieve", 1),
        ("fr", "Chloé dans la cave, un ruban rose", 2),
    ],
)
def test_the_protagonist_is_found_by_either_name_anywhere_in_the_line(lang, line, seat):
    assert find_protagonist(line, PEOPLE, lang) == seat


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("the attic, a red rose", "no_protagonist"),
        ("the attic, a brunt of nerves", "no_protagonist"),
        ("", "no_protagonist"),
        ("Nieves and Bruno, the attic", "several_protagonists"),
    ],
)
def test_no_protagonist_is_guessed(line, refusal):
    with refused(refusal):
        find_protagonist(line, PEOPLE)


def test_an_accent_tells_two_players_apart_and_a_whole_name_beats_its_first_word():
    people = (("Rene",), ("René",), ("Ana",), ("Ana María",))
    assert [find_protagonist(f"{name}, attic", people) for (name,) in people] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("Nieves, at the window, a burnt doll on a wire", ("window", "a burnt doll on a wire")),
        ("a burnt doll, Ana, Room 905", ("Room 905", "a burnt doll")),
        ("Nieves finds no eyes in the attic", ("attic", "no eyes")),
        ("Nieves, attic", ("attic", "")),
    ],
)
def test_a_line_is_split_by_its_own_words(line, parts):
    read = read_line(line, "en", NAMES)
    assert (read.location, read.event) == parts


def test_marks_and_hidden_names_leave_the_rest_of_the_text_as_typed():
    assert marked("<b>Ataúd</b>, roto", ["ataud"]) == (("<b>", False), ("Ataúd", True), ("</b>, roto", False))
    assert without_names(read_note("Attic: NIEVES's hair, chloe screams", "en", NAMES)) == (
        "Attic: …'s hair, … screams"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_half_typed_or_garbled_note_is_read_and_each_word_is_a_piece_of_it(lang):
    rng, notes = Random(0), sorted({case.note for case in cases("tuning") if case.lang == lang})
    scraps = [*" ".join(notes).split(), *"-,:()?'\n№🕯İ½ßé", "3º", "un-", "'s"]
    texts = [note[: rng.randrange(len(note))] for note in notes]
    texts += [" ".join(rng.choices(scraps, k=rng.randrange(9))) for _ in range(200)]
    for text in texts:
        rest = text
        for word in note_words(text, lang, NAMES):
            assert word.text in rest, text
            rest = rest[rest.index(word.text) + len(word.text) :]
        assert read_line(text, lang, NAMES).location.split(", ")[0] in text


def test_a_note_past_the_limit_is_refused():
    with refused("too_long"):
        note_words("a" * (STORY + 1), "en", NAMES)
