from dataclasses import replace
from math import dist
from random import Random

import pytest
from numpy import interp

from engine.spirit import board, motion
from engine.spirit.board import LETTERS, MARKS
from engine.spirit.motion import Motion
from engine.spirit.requirements import met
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


@pytest.mark.slow
def test_after_a_pull_to_each_mark_the_spirit_reaches_every_other_by_sliding_and_holding():
    missed = []
    for pulled in MARKS:
        start = Hands(2, pulled).stop_on(pulled, who=1)
        missed += [
            (pulled, mark) for mark in MARKS if mark != pulled and start.fork().slide_and_hold(mark) != mark
        ]
    assert missed == []


@pytest.mark.parametrize("far", "HLNZ")
def test_a_spirit_who_is_pulled_back_again_and_again_runs_out_of_glass_and_still_gets_there(far):
    hands = Hands(2, far)
    for _ in range(4):
        hands.stop_on("sun", who=1).stop_on(far)
    marks = hands.trace.marks
    assert [mark for mark in marks if mark in ("sun", far)] == ["sun", far] * 4
    assert len(marks) <= 10  # A lean may end on the letter beside it.


def test_a_finger_pushed_to_the_edge_carries_it_to_the_letters_and_then_weighs_nothing():
    from_afar = Motion(at=MARKS["A"], mark="A")
    leaning = held({0: (1.4, 0)}, 150, from_afar)
    assert [stop.mark for stop in leaning.stops] == ["N"]
    pulled_back = replace(leaning, at=MARKS["sun"], mark="sun")
    for _ in range(60):
        pulled_back = motion.step(pulled_back, {0: (1.4, 0)})
    assert pulled_back.mark == "sun"


@pytest.mark.parametrize("seed", range(12))
def test_five_letters_are_spelt_with_150_ms_of_delay_each_way_and_a_pull_in_the_middle(seed):
    word = Random(seed).choices(LETTERS, k=5)
    hands = Hands(4, seed, delay=150).stop_on(*word[:2]).stop_on("sun", who=2).stop_on(*word[2:])
    assert hands.trace.marks == (*word[:2], "sun", *word[2:])
    assert hands.motion.clock < 30_000


def keyed(keys, start=None):
    now = start or Motion()
    for key in keys.split():
        now = motion.pressed(now, key)
    return held({0: (0, 0)}, 25 * len(keys.split()) + 30, now)


def test_arrow_keys_spell_and_make_no_stop_until_told_to():
    hovering = keyed("up up")
    assert (hovering.mark, hovering.stops) == ("H", ())
    spelt = keyed("right stop right stop stop down", hovering)
    assert [stop.mark for stop in spelt.stops] == ["I", "J", "J"]


def test_a_finger_that_takes_over_from_the_keys_stops_as_usual():
    hands = Hands(2)
    hands.motion = keyed("left")
    assert hands.stop_on("moon", who=1).trace.marks == ("moon",)


def test_arrow_keys_lead_to_every_mark_to_the_rim_and_to_every_ghost():
    for onward, wanted in ((board.next_mark, MARKS.values()), (board.next_place, board.PLACES)):
        reached = {MARKS["centre"]}
        for _ in range(9):
            reached |= {onward(point, arrow) for point in reached for arrow in board.ARROWS}
        assert reached >= set(wanted)
    assert met("rim", motion.trace(keyed("up up up")))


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
