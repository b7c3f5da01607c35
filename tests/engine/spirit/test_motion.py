from math import dist
from random import Random

import pytest
from numpy import interp

from engine.spirit import board, motion
from engine.spirit.board import LETTERS, MARKS
from engine.spirit.motion import Motion
from tests.engine.spirit.hands import Hands, nudged

WORDS = [
    "MOON",
    "AU-DELA",
    "NIÑEZ",
    "".join(letter * 2 for letter in LETTERS),
    *("".join(Random(n).choices(LETTERS, k=7)) for n in range(12)),
]


def held(fingers, ticks, start=None):
    now = motion.step(start or Motion(), dict.fromkeys(fingers, (0, 0)))
    for _ in range(ticks):
        now = motion.step(now, fingers)
    return now


@pytest.mark.slow
@pytest.mark.parametrize("word", WORDS)
def test_a_spirit_spells_any_word_among_five_passive_mediums(word):
    hands = Hands(seed=word).stop_on(*word)
    assert hands.trace.marks == tuple(word)
    assert hands.motion.clock < 4000 * len(word)


def test_a_medium_adds_a_letter_against_a_spirit_who_never_stops_pulling():
    def after_the_a(medium_wants):
        hands = Hands().stop_on("C", "A")
        for _ in range(250):
            hands.fingers[0] = nudged(hands.fingers[0], (0, 0), (9, 0))  # steadily rightwards, for the N
            hands.tick({3: MARKS[medium_wants]} if medium_wants else {})
            if len(hands.motion.stops) == 3:
                break
        return hands

    assert after_the_a(None).motion.at[0] > 0
    assert after_the_a("B").stop_on("N").trace.spelt == "CABN"


def test_still_fingers_leave_it_at_the_centre_which_is_no_stop():
    hands = Hands().wait(20_000)
    assert dist(hands.motion.at, (0, 0)) < 3
    assert hands.trace.stops == ()


def test_opposite_pulls_cancel_and_agreeing_ones_move_it_as_one():
    assert held({0: (1.4, 0), 1: (-1.4, 0)}, 30).at == (0, 0)
    assert held(dict.fromkeys(range(6), (0.3, 0.2)), 30).at == pytest.approx(held({0: (0.3, 0.2)}, 30).at)


def test_it_has_weight_and_then_goes_as_far_as_the_finger_did():
    early, late = (held({0: (0.3, 0)}, ticks, Motion(spelling=False)).at[0] for ticks in (1, 60))
    assert 1 < early < 4
    assert late == pytest.approx(0.3 * motion.SPAN, abs=0.5)


def test_a_finger_at_the_edge_of_its_glass_goes_on_pulling_as_far_as_the_rim():
    assert board.outwardness(held({0: (1.3, -0.4)}, 90).at) == pytest.approx(1)


def test_passing_over_letters_spells_nothing():
    assert Hands().stop_on("A").through(*(MARKS[each] for each in "CEG")).stop_on("J").trace.spelt == "AJ"


def test_a_long_rest_is_one_stop():
    (stop,) = Hands().stop_on("L").wait(3000).trace.stops
    assert (stop.mark, stop.held) == ("L", pytest.approx(3500, abs=70))


def test_the_last_letter_counts_if_the_finger_lifts_as_soon_as_it_shows_but_not_in_flight():
    hands = Hands().stop_on("N")
    hands.until(lambda: hands.motion.mark == "O", {0: MARKS["O"]})
    assert hands.trace.spelt == "N"
    hands.until(lambda: hands.motion.resting, {0: MARKS["O"]})
    assert (len(hands.motion.stops), hands.trace.spelt) == (1, "NO")


def test_after_a_pause_fingers_that_land_elsewhere_do_not_move_it():
    before = motion.paused(held({0: (0.5, 0.3)}, 6))
    assert held({0: (0, 0)}, 10, before).at == before.at


@pytest.mark.parametrize("place", range(6))
def test_the_mediums_reach_each_ghost_and_spell_nothing_on_the_way(place):
    trace = Hands(5, spelling=False).through(board.PLACES[place]).wait(2000).trace
    assert (trace.place, trace.stops) == (place, ())


def test_the_stored_path_is_small_and_replays_where_it_was_at_every_tick():
    hands = Hands().stop_on(*"LANTERN")
    times, xs, ys = zip(*hands.trace.path, strict=True)
    assert len(times) < len(hands.motion.path) / 5
    for tick, point in enumerate(hands.motion.path):
        assert dist(point, [interp(tick * motion.TICK, times, each) for each in (xs, ys)]) < 1.8
