import re
from html import unescape

import pytest

from dashboard.screens.decks.face import face
from db.decks.starter import starter_deck
from engine.espinas.cards import Card
from engine.text import LANGUAGES


def marks(card):
    return re.findall(r'<mark class="(\w+)">(.*?)</mark>', unescape(face(card)))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_starter_term_is_marked_once(lang):
    for card in starter_deck(lang):
        terms = [("key", term) for term in card.key_terms]
        terms += [("secondary", term) for term in card.secondary_terms]
        assert sorted(marks(card)) == sorted(terms)


def test_whatever_a_card_says_stays_text():
    card = Card("event", "grey", "<u>", "<u> <u>1", ("<u>1",), ("<u>2",), sharing="<u>", also=("<u>3",))
    assert "<u>" not in face(card)
    assert face(card).count("&lt;u&gt;") == 8  # Both terms are listed again, for a screen reader.
