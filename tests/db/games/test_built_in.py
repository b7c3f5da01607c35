"""The built-in Journey, in which Velada keeps the box."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from db.archive import imports
from db.decks import spirit as deck
from db.formats import sources
from db.games import built_in, journeys, levels, log, spirit
from db.games.doctor import examine
from db.games.spirit import SPIRIT
from engine.errors import VeladaError
from engine.spirit import rules
from engine.spirit.facts import Piles
from engine.spirit.journey import Level, Start
from engine.spirit.levels import draw_level
from tests.db.seances import PLAYERS, dealt, play, undo, with_32_ghosts
from tests.db.steps import last_step
from tests.engine.spirit.table import NAMES, deal

VERDICTS = {"beyond": (True, Piles(9, 0)), "stays": (False, Piles(9, 0)), "limbo": (False, Piles(0, 9))}


@pytest.fixture
def lake(store):
    return journeys.create(store, "By the lake", built_in=True)


def journey(store, lake):
    return journeys.load(store, lake).journey


def places(store, lake):
    return {name: [g.id for g in held] for name, held in built_in.places(journey(store, lake), "en").items()}


def cards(store, game):
    return log.load(store, SPIRIT, game).state.cards


def correct(store, game, fate):
    right_card, count = VERDICTS[fate]
    level = log.load(store, SPIRIT, game).state.cards.ghost.level
    play(
        store, game, rules.correct_revelation, right_card=right_card, count=count, level=level, confirmed=True
    )


def refused(key):
    return pytest.raises(VeladaError, match=key)


def test_each_ghost_goes_where_its_game_sent_it_and_is_not_dealt_from_there(store, lake):
    freed, lost, waiting = (
        cards(store, dealt(store, lake, fate)).ghost.id for fate in ("beyond", "limbo", "stays")
    )
    now = places(store, lake)
    assert (now["beyond"], now["limbo"], now["bonus"], len(now["pile"])) == ([freed], [lost], [waiting], 53)
    game = log.load(store, SPIRIT, spirit.start(store, PLAYERS, 0, "fr", lake, bonus=1)).state
    assert {ghost.id for ghost in (game.cards.ghost, *game.cards.pile)} == set(now["pile"])
    assert (game.cards.deck, places(store, lake)) == ("spirit-fr", now)


def test_eight_wins_tell_the_story_and_later_ones_only_free_ghosts(store, lake):
    for number in range(1, 9):
        dealt(store, lake, seed=number)
        assert levels.draw(store, lake) == number
    found = built_in.unlocked(journey(store, lake), "en")
    assert [level.experience for level in found] == ["", "bell", "", "waltz", "", "rumour", "", "sluices", ""]
    assert {level.number: level.helpers for level in found if level.helpers} == {
        2: ("candles",),
        4: ("retrace",),
        6: ("eclipse",),
    }
    game = dealt(store, lake, experience="sluices")
    now = journey(store, lake)
    assert (now.is_told, now.owed, now.standing.added, now.standing.beyond) == (True, (), 24 + 16, 9)
    with refused("journey_no_level_owed"):
        play(store, game, draw_level)


def test_what_is_locked_or_belongs_to_the_box_is_refused(store, lake):
    with refused("journey_no_such_experience"):
        dealt(store, lake, experience="bell")
    with refused("journey_no_level_owed"):
        levels.draw(store, lake)
    with refused("journey_built_in"):
        levels.save(store, lake, Level(dealt(store, lake), ghosts=9))
    with refused("journey_built_in"):
        journeys.edit(store, lake, "By the lake", Start(level=8))
    with refused("journey_with_the_box"):
        spirit.start(store, PLAYERS, 0, journey=journeys.create(store, "Box"), deal=deal())


def test_a_level_can_be_undone_until_the_journey_has_gone_on(store, lake):
    game = dealt(store, lake)
    levels.draw(store, lake)
    undo(store, game)
    assert (journey(store, lake).experiences, len(places(store, lake)["pile"])) == ((), 55)
    log.redo(store, SPIRIT, game, last_step(store, game))
    dealt(store, lake, "limbo")
    with refused("journey_level_stays"):
        undo(store, game)
    log.delete(store, game)
    assert (journey(store, lake).experiences, len(places(store, lake)["pile"])) == (("bell",), 57)


def test_an_old_game_corrected_to_a_win_opens_the_next_chapter_at_the_end_of_the_path(store, lake):
    old, win = dealt(store, lake, "limbo"), dealt(store, lake)
    levels.draw(store, lake)
    dealt(store, lake, "stays")
    correct(store, old, "beyond")
    levels.draw(store, lake)
    drawn = [(each.number, each.level.game, each.after) for each in journey(store, lake).drawings]
    assert drawn == [(1, win, 2), (2, old, 3)]


def test_a_later_game_has_the_last_word_on_a_ghost_that_a_correction_sends_away(store, lake):
    first = dealt(store, lake, "stays")
    ghost = cards(store, first).ghost.id
    dealt(store, lake, "stays")
    now = journey(store, lake)
    seed = next(n for n in range(999) if built_in.deal(now, "en", "", Random(n)).ghosts[0].id == ghost)
    dealt(store, lake, "beyond", seed)
    correct(store, first, "limbo")
    now, counts = places(store, lake), journey(store, lake).standing
    assert (now["beyond"], now["limbo"], counts.pile, counts.limbo) == ([ghost], [], 55, 0)


def test_a_pile_too_small_refuses_that_table_and_at_last_every_table(store, lake):
    with_32_ghosts(store, lake)
    for _ in range(12):
        dealt(store, lake, "limbo")
    with refused("spirit_too_few_ghosts"):
        dealt(store, lake, players=NAMES)
    for _ in range(5):
        dealt(store, lake, "limbo")
    last = dealt(store, lake)
    assert (journey(store, lake).standing.pile, journey(store, lake).is_spent) == (14, False)
    correct(store, last, "limbo")
    assert journey(store, lake).is_spent


def test_a_play_imported_into_it_moves_no_ghost(store, lake):
    imports.add(
        store, sources.read(b"date,game,players,result,journey\n2024-01-01,Spirit,A; B; C,won,By the lake")
    )
    campaign = journeys.load(store, lake)
    assert (len(campaign.seances), campaign.journey.standing.pile, campaign.journey.owed) == (1, 56, ())


def act(store, lake, rng):
    campaign = journeys.load(store, lake)
    game = rng.choice(campaign.seances[-4:]).id if campaign.seances else None
    action = rng.choice(["play"] * 5 + ["correct", "correct", "undo", "redo", "delete"])
    fate = rng.choice(["beyond", *VERDICTS])
    if campaign.journey.owed and rng.random() < 0.7:
        levels.draw(store, lake)
    elif campaign.open_game and action == "play":
        play(store, campaign.open_game, rules.abandon)
    elif action == "play" or not game:
        dealt(store, lake, fate, rng.random(), rng.choice(("", *campaign.journey.experiences)))
    elif action == "correct":
        correct(store, game, fate)
    elif action == "delete":
        log.delete(store, game)
    else:
        getattr(log, action)(store, SPIRIT, game, last_step(store, game))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_random_whole_journeys_keep_each_ghost_in_one_place_and_deal_nothing_locked(store, lake, seed):
    rng = Random(seed)
    for _ in range(150):
        with suppress(VeladaError):
            act(store, lake, rng)
        campaign, now = journeys.load(store, lake), places(store, lake)
        standing = campaign.journey.standing
        free = {ghost.id for ghost in deck.ghosts("en", standing.level)}
        assert Counter(card for held in now.values() for card in held) == Counter(free)
        assert {name: len(held) for name, held in now.items()} == {
            name: getattr(standing, name) for name in now
        }
        for seance in campaign.seances[-2:]:
            held = cards(store, seance.id)
            assert {ghost.id for ghost in (held.ghost, *held.pile, *held.six)} <= free
        if campaign.journey.is_told:
            break
    assert campaign.journey.is_told
    assert examine(store)[1] == []
