from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from db.games import journeys, levels, log, spirit
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.spirit import rules
from engine.spirit.facts import Piles
from engine.spirit.journey import Ending, Level, Start
from engine.spirit.playout import random_level
from tests.db.seances import PLAYERS, begin, play, seance, undo
from tests.db.steps import last_step


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


@pytest.fixture
def box(store):
    return journeys.create(store, "Thursdays")


def standing(store, journey):
    return journeys.load(store, journey).journey.standing


def refused(key):
    return pytest.raises(VeladaError, match=key)


def test_a_group_can_keep_several_journeys_and_games_on_their_own(store, box):
    other = journeys.create(store, "With the cousins", Start(level=2, beyond=2))
    seance(store, box, right_card=False, level=9)
    seance(store)
    assert (standing(store, box).limbo, standing(store, box).beyond) == (1, 0)
    assert (standing(store, other).limbo, standing(store, other).beyond) == (0, 2)


def test_a_journey_needs_a_name_of_its_own(store, box):
    with refused("journey_same_name"):
        journeys.create(store, " THURSDAYS ")
    with refused("journey_needs_a_name"):
        journeys.edit(store, box, " ", Start())
    journeys.edit(store, box, "thursdays", Start(limbo=1))
    assert (journeys.load(store, box).name, standing(store, box).pile) == ("thursdays", 31)


def test_a_journey_has_one_game_open_at_a_time(store, box):
    first = seance(store, box)
    second = begin(store, box)
    with refused("journey_game_open"):
        begin(store, box)
    with refused("journey_game_open"):
        undo(store, first)
    assert [each.id for each in journeys.load(store, box).seances] == [first, second]
    assert journeys.load(store, box).open_game == second


def test_an_abandoned_game_leaves_the_bonus_in_place(store, box):
    seance(store, box, right_card=False, ghost="The twins")
    play(store, begin(store, box), rules.abandon)
    assert standing(store, box).bonus_ghost == "The twins"
    assert log.load(store, SPIRIT, seance(store, box, level=4)).state.result == "won"


def test_a_setup_drawn_before_the_last_game_ended_is_refused(store, box):
    seance(store, box, right_card=False)
    with refused("journey_moved_on"):
        spirit.start(store, PLAYERS, 0, journey=box, bonus=0)


def test_the_players_mark_a_journey_finished_and_can_take_it_up_again(store, box):
    game = begin(store, box)
    with refused("journey_game_open"):
        journeys.finish(store, box)
    play(store, game, rules.abandon)
    journeys.finish(store, box)
    with refused("journey_finished"):
        begin(store, box)
    journeys.finish(store, box, finished=False)
    assert begin(store, box) == journeys.load(store, box).open_game


def test_each_win_draws_one_level_and_a_loss_draws_none(store, box):
    won, lost = seance(store, box), seance(store, box, right_card=False)
    levels.save(store, box, Level(won, "Low tide", ghosts=2))
    for game in (won, lost):
        with refused("journey_no_level_owed"):
            levels.save(store, box, Level(game))
    assert (standing(store, box).level, standing(store, box).added) == (1, 2)


def test_a_level_can_be_corrected_and_removed(store, box):
    levels.save(store, box, Level(seance(store, box), ghosts=20))
    (level,) = journeys.load(store, box).levels
    levels.save(store, box, replace(level, ghosts=2))
    assert standing(store, box).added == 2
    levels.remove(store, box, level.id)
    assert (standing(store, box).level, len(journeys.load(store, box).journey.owed)) == (0, 1)
    with refused("journey_moved_on"):
        levels.save(store, box, level)


def test_a_later_game_keeps_the_bonus_it_was_really_played_with(store, box):
    first, second = seance(store, box, right_card=False), seance(store, box, level=4)
    foreseen = journeys.load(store, box).if_it_ended(first, Ending(first, "limbo", "", False, 3, 9, 0))
    play(store, first, rules.correct_revelation, right_card=False, count=Piles(6, 3), level=9)
    assert journeys.load(store, box).journey == foreseen
    assert (foreseen.standing.pile, foreseen.standing.beyond, foreseen.standing.limbo) == (30, 1, 1)
    later = log.load(store, SPIRIT, second).state
    assert (later.bonus, later.result) == (1, "won")


def test_deleting_a_win_returns_its_ghost_and_its_cards_stay_drawn_in_order(store, box):
    wins = []
    for chapter in ("one", "two", "three"):
        wins.append(seance(store, box))
        levels.save(store, box, Level(wins[-1], chapter, ghosts=2))
    foreseen = journeys.load(store, box).if_it_ended(wins[1], None).standing
    log.delete(store, wins[1])
    journey = journeys.load(store, box).journey
    assert journey.standing == foreseen
    assert (foreseen.level, foreseen.beyond, foreseen.pile) == (3, 2, 36)
    assert [(number, level.chapter) for number, level in journey.levels] == [
        (1, "one"),
        (2, "two"),
        (3, "three"),
    ]


def test_only_a_journey_without_games_can_be_deleted(store, box):
    game = seance(store, box)
    with refused("journey_has_games"):
        journeys.delete(store, box)
    log.delete(store, game)
    journeys.delete(store, box)
    assert journeys.listing(store) == []


def act(store, box, rng):
    campaign = journeys.load(store, box)
    game = rng.choice(campaign.seances).id if campaign.seances else None
    verdict = {"right_card": rng.random() < 0.6, "level": rng.choice((2, 4, 9))}
    action = rng.choice(["play"] * 4 + ["level", "level", "correct", "correct", "undo", "redo", "delete"])
    if campaign.open_game and action == "play":
        play(store, campaign.open_game, rules.abandon)
    elif action == "play" or not game:
        seance(store, box, **verdict)
    elif action == "level" and campaign.journey.owed:
        play(store, rng.choice(campaign.journey.owed).ending.game, random_level(rng))
    elif action == "correct":
        play(store, game, rules.correct_revelation, count=Piles(6, 3), **verdict)
    elif action in ("undo", "redo"):
        getattr(log, action)(store, SPIRIT, game, last_step(store, game))
    elif action == "delete":
        log.delete(store, game)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_ghosts_are_conserved_through_games_corrections_undos_and_deletions(store, seed):
    rng = Random(seed)
    start = Start(beyond=rng.randrange(4), limbo=rng.randrange(3), added=rng.randrange(5), bonus=seed % 2)
    box = journeys.create(store, "Thursdays", start)
    for _ in range(40):
        with suppress(VeladaError):  # a refusal must conserve them too
            act(store, box, rng)
        campaign = journeys.load(store, box)
        now = campaign.journey.standing
        added = start.added + sum(level.ghosts for level in campaign.levels)
        assert now.pile + now.bonus + now.beyond + now.limbo == 32 + added
        states = [log.load(store, SPIRIT, each.id).state for each in campaign.seances]
        fates = [state.revelation.fate for state in states if state.revelation]
        assert now.beyond == start.beyond + fates.count("beyond")
        assert now.limbo == start.limbo + fates.count("limbo")
        assert now.bonus == (fates[-1] == "stays" if fates else start.bonus)
        assert sum(state.result is None for state in states) <= 1
    assert len(fates) > 2
