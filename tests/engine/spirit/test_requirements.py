from math import cos, sin, tau

import pytest

from dashboard.shell.i18n import catalogue
from engine.spirit.board import CANDLES
from engine.spirit.requirements import KINDS, met
from engine.spirit.triangle import Trace
from tests.engine.spirit.hands import Hands


def stops(*marks):
    return lambda: Hands().stop_on(*marks)


def loop(share, then=()):
    points = [(75 * cos(tau * n / 16), 55 * sin(tau * n / 16)) for n in range(round(16 * share) + 1)]
    return lambda: Hands().through(*points, *then)


def pushed(target):
    hands = Hands()
    for _ in range(120):
        hands.tick({2: target})
    return hands


# A way to meet each, then near misses.
PLAYS = {
    "sun": (stops("B", "sun"), lambda: Hands().through((-58, 0), (-100, 0)).stop_on("A")),
    "moon": (stops("moon", "B"), stops("sun")),
    "centre": (stops("B", "centre"), lambda: Hands().wait(2000).stop_on("G", "U")),
    "shun_centre": (stops("C", "G", "L"), stops("sun", "moon"), stops("B", "centre")),
    "vowel_first": (stops("E", "B"), stops("B", "E"), stops("sun", "E")),
    "sun_first": (stops("sun", "A"), stops("A", "sun")),
    "rare_letter": (stops("A", "X"), stops("A", "Y")),
    "twice": (stops(*"ALL"), stops(*"LAL"), stops("sun", "sun")),
    "circle": (loop(1.1), loop(0.75), loop(0.5, [(0, 0), (75, 0), (0, 55), (-75, 0)])),
    "rim": (lambda: pushed((140, 0)), stops("G", "H", "K", "M")),
    "linger": (lambda: Hands().stop_on("D").wait(3700), lambda: Hands().wait(5000).stop_on("D").wait(3000)),
    "brief": (stops(*"CANDLE"), stops(*"CANDLE", "moon")),
    "candles": (stops(CANDLES[1], "A", CANDLES[0]), stops(CANDLES[0], "A", CANDLES[0])),
    "retrace": (stops(*"DEDO"), stops("D", "sun", "D"), stops(*"DDD")),
    "eclipse": (stops("A", "sun", "moon"), stops("sun", "A", "moon"), stops("moon", "sun")),
}


@pytest.mark.parametrize("name", KINDS)
def test_each_requirement_can_be_met_and_missed(name):
    assert [met(name, play().trace) for play in PLAYS[name]] == [True] + [False] * len(PLAYS[name][1:])


def test_an_answer_that_never_moved_meets_only_what_asks_for_nothing():
    assert [name for name in KINDS if met(name, Trace())] == ["shun_centre", "brief"]


def test_each_kind_is_explained():
    assert all(
        f"requirement.{name}.{part}" in catalogue("en") for name in KINDS for part in ("title", "text")
    )
