from random import Random

import pytest

from engine.errors import VeladaError
from engine.spirit.journey import Level, Start, derive, ending_of, tidy_start
from tests.engine.spirit.table import revealed

WIN, CARD_ONLY, LISTENED_ONLY, NEITHER = (True, True), (True, False), (False, True), (False, False)


def game(name, conditions, ghost="", bonus=0):
    return ending_of(name, revealed(*conditions, ghost, bonus))


def places(*history, start=None):
    standing = derive(start or Start(), history).standing
    return standing.pile, standing.bonus, standing.beyond, standing.limbo


def test_the_journey_opens_with_32_ghosts_in_the_pile():
    assert places() == (32, 0, 0, 0)


def test_both_conditions_send_the_ghost_to_the_beyond_and_earn_a_level():
    assert places(game("a", WIN)) == (31, 0, 1, 0)
    assert [stage.ending.game for stage in derive(Start(), [game("a", WIN)]).owed] == ["a"]


@pytest.mark.parametrize("conditions", [CARD_ONLY, LISTENED_ONLY])
def test_one_condition_keeps_the_ghost_on_listening_and_earns_no_level(conditions):
    journey = derive(Start(), [game("a", conditions, "The bride")])
    assert (journey.standing.bonus, journey.standing.bonus_ghost, journey.owed) == (1, "The bride", ())


def test_neither_condition_loses_the_ghost_in_limbo_and_the_journey_goes_on():
    assert places(game("a", NEITHER), game("b", WIN)) == (30, 0, 1, 1)


def test_the_bonus_lasts_one_game_then_that_ghost_returns_to_the_pile():
    assert places(game("a", CARD_ONLY), game("b", NEITHER, bonus=1)) == (31, 0, 0, 1)


def test_bonuses_never_stack():
    history = [game("a", CARD_ONLY, "The bride"), game("b", LISTENED_ONLY, "The diver", bonus=1)]
    assert places(*history) == (31, 1, 0, 0)
    assert derive(Start(), history).standing.bonus_ghost == "The diver"


def test_a_level_drawn_adds_its_ghosts_to_the_pile_and_unlocks_its_experience():
    level = Level("a", "Low tide", ghosts=3, experience="Eyes closed")
    journey = derive(Start(), [game("a", WIN), level])
    assert (journey.standing.level, journey.standing.pile, journey.owed) == (1, 34, ())
    assert (journey.levels, journey.experiences) == (((1, level),), ("Eyes closed",))
    assert journey.stage("a").standing == journey.standing


@pytest.mark.parametrize("left", [[game("a", NEITHER)], []], ids=["corrected", "deleted"])
def test_cards_already_drawn_stay_drawn(left):
    standing = derive(Start(), [*left, Level("a", ghosts=2)]).standing
    assert (standing.level, standing.added, standing.beyond) == (1, 2, 0)


def test_a_group_part_way_through_its_box_starts_where_it_stands():
    start = tidy_start(Start(level=4, beyond=4, limbo=2, added=6, bonus=1, bonus_ghost="The twins"))
    assert places(start=start) == (31, 1, 4, 2)
    assert derive(start, [game("a", WIN, bonus=1), Level("a")]).levels[0][0] == 5


@pytest.mark.parametrize(
    ("start", "key"),
    [
        (Start(beyond=30, limbo=3), "journey_too_many_ghosts"),
        (Start(limbo=-1), "spirit_count_range"),
        (Start(bonus=2), "spirit_bonus_stacks"),
    ],
)
def test_a_start_that_no_box_could_hold_is_refused(start, key):
    with pytest.raises(VeladaError, match=key):
        tidy_start(start)


def test_the_pile_is_too_small_below_what_that_many_players_need():
    journey = derive(Start(beyond=10, limbo=3, bonus=1), [])
    assert [journey.is_short_for(players) for players in (3, 4, 5, 6)] == [False, False, False, True]


def test_a_ghost_in_the_beyond_in_limbo_or_serving_as_the_bonus_gets_a_warning():
    history = [game("a", WIN, "Éloïse"), game("b", NEITHER, "The diver"), game("c", CARD_ONLY, "The twins")]
    journey = derive(Start(), history)
    nicknames = ["eloise", "the  Diver", "The twins", "The bride", ""]
    assert [journey.whereabouts(name, "next") for name in nicknames] == [
        "beyond",
        "limbo",
        "stays",
        None,
        None,
    ]


def test_a_ghost_back_in_the_pile_can_be_the_spirit_again():
    journey = derive(Start(), [game("a", CARD_ONLY, "The twins"), game("b", WIN, "The diver", bonus=1)])
    assert journey.whereabouts("The twins", "next") is None
    assert journey.whereabouts("The twins", "b") == "stays"
    assert journey.whereabouts("The diver", "b") is None


@pytest.mark.parametrize("seed", range(30))
def test_the_counts_match_a_box_of_real_cards(seed):
    rng = Random(seed)
    pile, listening, beyond, limbo = ["ghost"] * 32, [], [], []
    history = []
    for number in range(20):
        conditions = (rng.random() < 0.6, rng.random() < 0.6)
        history.append(game(str(number), conditions, bonus=len(listening)))
        card = pile.pop()
        pile, listening = pile + listening, []
        (limbo, listening, beyond)[sum(conditions)].append(card)
        if all(conditions):
            history.append(Level(str(number), ghosts=rng.randrange(4)))
            pile += ["ghost"] * history[-1].ghosts
        assert places(*history) == (len(pile), len(listening), len(beyond), len(limbo))
