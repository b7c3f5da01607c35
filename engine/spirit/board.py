"""The Divination Table, on paper and on a screen: millimetres from its centre, with y downwards."""

from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate, pairwise
from math import cos, dist, hypot, pi, sin

Point = tuple[float, float]

LETTERS = (*"ABCDEFGHIJKLMNÑOPQRSTUVWXYZ", "-")  # accents are not spelt
SUN, MOON, CENTRE = "sun", "moon", "centre"
CANDLES = ("upper_candle", "lower_candle")

# Half the width and height of three ovals. The rim fits both A4 and Letter, inside a printer's margins.
RIM = (128, 94)
BOUNDS = (120, 86)  # as far as the middle of the eye goes: its edge then touches the rim
RING = (105, 71)  # of letters

REACH = 10  # the eye is on a letter when it is this near
SIGN_REACH = 15  # and on anything else, which is drawn larger


def _arc(count: int, side: int) -> list[Point]:
    """Evenly spaced along half the ring, from left to right."""
    fine = [(-RING[0] * cos(pi * n / 720), side * RING[1] * sin(pi * n / 720)) for n in range(721)]
    lengths = list(accumulate(dist(*pair) for pair in pairwise(fine)))
    spots = (fine[bisect(lengths, lengths[-1] * (n + 0.5) / count)] for n in range(count))
    return [(round(x, 1), round(y, 1)) for x, y in spots]


# Stored Traces name these marks and hold points of this table, so neither may change.
MARKS: dict[str, Point] = {
    **dict(zip(LETTERS, _arc(14, -1) + _arc(14, 1), strict=True)),
    SUN: (-58, 0),
    MOON: (58, 0),
    CENTRE: (0, 0),
    CANDLES[0]: (0, -40),
    CANDLES[1]: (0, 40),
}

# Where the six Ghosts lie at the Revelation: two rows of three, in reading order.
PLACES: tuple[Point, ...] = ((-72, -36), (0, -54), (72, -36), (-72, 36), (0, 54), (72, 36))

ARROWS: dict[str, Point] = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def mark_at(point: Point) -> str | None:
    name = min(MARKS, key=lambda name: dist(point, MARKS[name]))
    return name if dist(point, MARKS[name]) <= (REACH if name in LETTERS else SIGN_REACH) else None


def nearest_place(point: Point) -> int:
    return min(range(len(PLACES)), key=lambda place: dist(point, PLACES[place]))


def next_mark(start: Point, arrow: str) -> Point:
    """Where an arrow key leads. Left and right follow the alphabet, and the rim lies past the last mark."""
    (across, down), mark = ARROWS[arrow], mark_at(start)
    if across and mark in LETTERS:
        return MARKS[LETTERS[(LETTERS.index(mark) + int(across)) % len(LETTERS)]]
    start = MARKS[mark] if mark else start
    rim = within_rim((start[0] + across * 3 * REACH, start[1] + down * 3 * REACH))
    return _nearest_ahead(start, arrow, MARKS.values()) or rim


def next_place(start: Point, arrow: str) -> Point:
    return _nearest_ahead(start, arrow, PLACES) or PLACES[nearest_place(start)]


def _nearest_ahead(start: Point, arrow: str, points: Iterable[Point]) -> Point | None:
    across, down = ARROWS[arrow]

    def is_ahead(point: Point) -> bool:
        along = (point[0] - start[0]) * across + (point[1] - start[1]) * down
        return along > max(REACH, 0.8 * dist(start, point))

    return min(filter(is_ahead, points), key=lambda point: dist(start, point), default=None)


def outwardness(point: Point) -> float:
    """0 at the centre, and 1 where the eye touches the rim."""
    return hypot(point[0] / BOUNDS[0], point[1] / BOUNDS[1])


def within_rim(point: Point) -> Point:
    beyond = max(1, outwardness(point))
    return point[0] / beyond, point[1] / beyond
