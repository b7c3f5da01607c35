from dataclasses import replace
from random import Random

import pytest

from db.decks.starter import starter_deck
from engine.actions import allowed
from engine.espinas.actions import actions
from engine.espinas.cards import Card
from engine.espinas.exploration import dealt_cards, put_back, tell_scene
from engine.espinas.setup import SPARES, seen
from tests.engine.espinas.night import ANA, BRUNO, Night, refused

DECK = starter_deck("en")


def dealt(**options):
    return Night(**{"cards": DECK, "dealt": True, **options})


@pytest.mark.parametrize(("card", "changed"), [("location", 0), ("event", 1)])
def test_a_narrator_puts_one_card_back_and_takes_a_new_one_of_its_pile(card, changed):
    night = dealt()
    for position in range(10):
        deal, before = night.game.deal, dealt_cards(night.game)
        now = dealt_cards(night.do(put_back, card).game) if position % 3 == 0 else before
        assert (now[changed] in (*deal.locations, *deal.events)) == bool(position % 3)
        assert (now[changed].kind, now[changed].colour) == (before[changed].kind, before[changed].colour)
        assert now[1 - changed] == before[1 - changed]
        scene = night.do(tell_scene, ANA).game.scenes[-1]
        assert (scene.location, scene.event) == now
    assert len({*night.game.put_back, *night.game.deal.locations, *night.game.deal.events}) == 24


def test_the_spares_run_out_and_a_game_with_the_box_has_none():
    night = dealt()
    for _ in range(SPARES):
        night.do(put_back, "event")
    with refused("no_spare"):
        night.do(put_back, "event")
    assert [action.key for action in allowed(actions(night.game, ANA, "put_back"))] == [
        "put_back card=location"
    ]
    assert actions(Night().game, None, "put_back") == []


def test_no_seat_but_the_narrators_may_put_a_card_back():
    assert actions(dealt().game, BRUNO, "put_back") == []


def test_a_card_that_was_put_back_is_not_dealt_on_the_next_night():
    first = dealt()
    card = dealt_cards(first.game)[1]
    assert card in dealt().game.deal.events
    assert card not in dealt(recent=[seen(first.do(put_back, "event").game)]).game.deal.events


def test_an_event_whose_key_terms_have_changed_is_not_new():
    earlier = [replace(card, key_terms=("old", *card.key_terms)) if card.key_terms else card for card in DECK]
    first = dealt(cards=earlier).explore().game
    second = dealt(recent=[seen(first)]).game
    assert not {card.text for card in first.deal.events} & {card.text for card in second.deal.events}


def test_a_groups_own_characters_are_dealt_before_blank_ones():
    own = [Card("character", title=name, text="An ability") for name in ("Mar", "Leo")]
    for seed in range(30):
        for count in (3, 5):
            seats = Night(count, cards=own, characters=None, rng=Random(seed)).game.seats
            assert {"Nieves", "Mar", "Leo"} <= {seat.character.title for seat in seats}
