import pytest

from db.decks.starter import starter_deck
from engine.espinas.cards import Card
from engine.espinas.facts import Scene
from engine.text import LANGUAGES
from tests.engine.espinas.night import ANA
from tests.engine.words.notes.cases import LINES, answers, cases, independent, noted, shares, verdicts

YES, NO, ASK = True, False, None
DOLL = "Window, Nieves finds burnt doll on a wire"


@pytest.mark.parametrize(
    ("lang", "note", "location", "event", "right"),
    [
        ("en", DOLL, "window", "burnt doll on a wire", (YES, YES)),
        ("en", DOLL, "by the windows", "on a wire hung a doll, burned", (YES, YES)),
        ("en", DOLL, "the chapel", "a silver bell", (NO, NO)),
        ("en", DOLL, "the pane", "a doll", (ASK, ASK)),
        ("en", DOLL, "window or door", "a wire but not a burnt doll", (ASK, ASK)),
        ("en", DOLL, "window", "ring, key, wire, knife, burnt doll, rope", (YES, ASK)),
        ("en", DOLL, "no idea", "something scary", (ASK, ASK)),
        ("en", DOLL, "", "", (ASK, ASK)),
        ("en", "burnt doll on a wire", "the chapel", "a bell", (ASK, NO)),
        ("en", "Bruno screams", "the chapel", "a bell", (ASK, ASK)),
        ("en", "Kitchen, Bruno drops his glass", "the chapel", "a bell", (NO, ASK)),
        ("en", "kitchen? a wig", "the chapel", "a wig", (ASK, YES)),
        ("en", "libary, a laddre", "library", "ladder", (YES, YES)),
        ("en", "East Ward, twins with no faces", "West Ward", "twins with faces", (ASK, ASK)),
        ("en", "Room 905, a red door, a black key", "Room 509", "a black door, a red key", (NO, ASK)),
        ("en", "music room, a ring", "the boiler room", "a ringing bell", (NO, ASK)),
        ("en", "Attic, a child's laughter", "attic", "a child laughing", (YES, YES)),
        ("en", "Attic, a locked box", "attic", "an unlocked box", (YES, ASK)),
        ("en", "Window (broken), a wig", "window", "a wig", (ASK, YES)),
        ("en", "a wig in the apse", "the apse", "a wig", (ASK, YES)),
        ("en", "Teddy bear, two tails", "the attic", "two tails", (ASK, ASK)),
        ("en", "a face at the window", "the attic", "a window", (ASK, ASK)),
        ("es", "lago, una novia sale del agua", "el lago", "una novia saliendo del agua", (YES, YES)),
        ("fr", "Portail ouest, un corbeau cloué", "le kiosque ouest", "un chat empaillé", (NO, NO)),
    ],
)
def test_yes_needs_all_that_the_note_says_and_no_needs_something_else(lang, note, location, event, right):
    assert verdicts(lang, noted(note), protagonist=ANA, location=location, event=event) == right


@pytest.mark.parametrize(
    "scene",
    [noted(DOLL), Scene(ANA, Card("access", title="Window"), Card("event", key_terms=("doll", "wire")))],
)
@pytest.mark.parametrize(
    ("line", "right"),
    [
        ("Nieves, at the window, a burnt doll on a wire", (YES, YES)),
        ("burnt doll wire window ana", (YES, YES)),
        ("Nieves finds a burnt doll on a wire by the window", (YES, YES)),
        ("Nieves, the chapel, a silver bell", (NO, NO)),
        ("Nieves, the chapel, a burnt doll on a wire in the window", (ASK, YES)),
        ("Nieves, window, kitchen, chapel, a burnt doll on a wire", (ASK, YES)),
        ("Nieves, a burnt doll on a wire", (ASK, YES)),
        ("Nieves, window", (YES, ASK)),
        ("Nieves, the apse", (ASK, ASK)),
        ("Nieves", (ASK, ASK)),
    ],
)
def test_a_line_is_judged_alike_against_a_note_and_against_cards(scene, line, right):
    assert verdicts("en", scene, line=line) == right


def test_a_note_as_long_as_a_story_is_left_to_the_verifier():
    story = "Attic. " + " ".join(card.text for card in starter_deck("en") if card.kind == "event")[:900]
    assert verdicts("en", noted(story), line="Nieves, attic, a violin")[1] is ASK


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_dealt_card_can_be_stated_in_one_line(lang):
    places = [card for card in starter_deck(lang) if card.kind in ("access", "location")]
    events = [card for card in starter_deck(lang) if card.kind == "event"]
    for at, place in enumerate(places):
        scene = Scene(ANA, place, event := events[at % len(events)])
        assert verdicts(lang, scene, line=f"Nieves, {place.title}, {event.text}") == (YES, YES), place.title
        assert verdicts(lang, scene, line=f"Nieves, {place.title}") == (YES, ASK), place.title


@pytest.mark.slow
@pytest.mark.parametrize("line", ["", LINES[0]])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_most_clear_details_are_settled_and_few_are_wrong(lang, line):
    own = (case for case in cases("tuning") if case.lang == lang)
    settled, wrong = shares([detail for case in own for detail in answers(case, line)])
    assert settled > 0.9
    assert wrong < 0.01


@pytest.mark.slow
def test_notes_that_were_never_tuned_on_are_mostly_settled_and_rarely_wrong():
    settled, wrong = shares([detail for case in independent() for detail in answers(case)])
    assert settled >= 0.75
    assert wrong <= 0.02
