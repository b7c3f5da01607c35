"""A séance dealt from a group's own deck, whose Ghosts have no pictures."""

from dataclasses import replace
from random import Random

import pytest

from dashboard.api import Archive
from dashboard.stories import picture
from db.decks import edits
from db.games import log, spirit
from db.games.spirit import SPIRIT, begin_like
from engine.spirit.cards import Ghost
from engine.spirit.playout import random_move
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import state
from tests.db.seances import PLAYERS, own_cards
from tests.db.steps import last_step


def dealt_from(store, cards):
    deck = edits.create(store, "Ours", "en", cards)
    return spirit.start(store, PLAYERS, 0, deal=spirit.shuffled_deck(store, deck, Random(0)))


def test_a_ghost_with_no_picture_shows_its_vision_in_words_to_the_spirit_alone(store):
    game = dealt_from(store, own_cards())
    vision = state(store, game).cards.ghost.vision
    assert [vision in Paper(store, "spirit", game, viewer=seat).text for seat in (0, 1)] == [True, False]


@pytest.mark.slow
def test_a_game_of_ghosts_that_have_only_names_is_played_and_told(store):
    bare = [replace(card, text="", vision="") if isinstance(card, Ghost) else card for card in own_cards()]
    game = dealt_from(store, bare)
    rng = Random(0)
    while not (now := state(store, game)).result:
        log.play(store, SPIRIT, game, last_step(store, game), random_move(now, rng))
    title = state(store, game).cards.ghost.title
    assert title in Paper(store, "spirit", game).text
    assert title in Archive().story(game)
    assert title in picture.svg(store, game)


@pytest.mark.parametrize("own", [True, False])
def test_playing_again_keeps_the_deck_and_the_harder_deal(store, own):
    harder = spirit.shuffled("en", Random(0), harder=True)
    last = state(
        store, dealt_from(store, own_cards()) if own else spirit.start(store, PLAYERS, 0, deal=harder)
    )
    cards = state(store, begin_like(store, last)).cards
    assert (cards.deck, cards.lookalikes) == (last.cards.deck, last.cards.lookalikes)
