import re

import pytest

from dashboard.screens.decks.face import face
from db.starter import starter_deck
from engine.espinas.cards import Card
from engine.text import LANGUAGES


def marks(card):
    return re.findall(r'<mark class="(\w+)">(.*?)</mark>', face(card))


def test_terms_are_marked_in_the_text_and_one_that_it_lacks_comes_after():
    card = Card(
        "event", text="A Tin whistle, tiny.", key_terms=("bowl", "tin whistle"), secondary_terms=("tin",)
    )
    assert marks(card) == [("key", "Tin whistle"), ("key", "bowl"), ("secondary", "tin")]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_starter_term_is_marked_within_its_text(lang):
    for card in starter_deck(lang):
        assert len(marks(card)) == len(card.key_terms) + len(card.secondary_terms)
        assert "\n" not in face(card)


def test_whatever_a_card_says_stays_text():
    card = Card("event", "grey", "<u>", "<u> <u>1", ("<u>1",), ("<u>2",), sharing="<u>")
    assert "<u>" not in face(card)
    assert face(card).count("&lt;u&gt;") == 5
