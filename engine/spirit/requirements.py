"""The kinds of Requirement. Each suggests from a Trace whether it was met, and its Medium decides."""

from collections.abc import Callable, Iterable
from itertools import accumulate, dropwhile, pairwise
from math import atan2, hypot, remainder, tau

from engine.spirit.board import CANDLES, CENTRE, LETTERS, MOON, SIGN_REACH, SUN, Point, outwardness
from engine.spirit.triangle import Trace

# The catalogues say these in words.
VOWELS = frozenset("AEIOU")
RARE = frozenset("KQWXZ")
LONG_STOP = 4000  # milliseconds
FEW_STOPS = 6


def sun(trace: Trace) -> bool:
    return SUN in trace.marks


def moon(trace: Trace) -> bool:
    return MOON in trace.marks


def centre(trace: Trace) -> bool:
    """Waiting there at the start is no stop."""
    return CENTRE in trace.marks


def shun_centre(trace: Trace) -> bool:
    away = dropwhile(lambda point: hypot(*point) <= SIGN_REACH, trace.points)
    return all(_nearest_to_centre(*leg) >= SIGN_REACH for leg in pairwise(away))


def vowel_first(trace: Trace) -> bool:
    return not VOWELS.isdisjoint(trace.marks[:1])


def sun_first(trace: Trace) -> bool:
    return trace.marks[:1] == (SUN,)


def rare_letter(trace: Trace) -> bool:
    return not RARE.isdisjoint(trace.marks)


def twice(trace: Trace) -> bool:
    return any(one == other and one in LETTERS for one, other in pairwise(trace.marks))


def circle(trace: Trace) -> bool:
    """Going through the centre is not going round it, so the count starts again there."""
    runs: list[list[float]] = [[]]
    for start, end in pairwise(trace.points):
        if _nearest_to_centre(start, end) < SIGN_REACH:
            runs.append([])
        else:
            runs[-1].append(remainder(atan2(end[1], end[0]) - atan2(start[1], start[0]), tau))
    return any(_sweep(turns) >= 0.95 * tau for turns in runs)  # nobody closes a loop exactly


def rim(trace: Trace) -> bool:
    return any(outwardness(point) >= 0.98 for point in trace.points)  # points are rounded


def linger(trace: Trace) -> bool:
    return any(stop.held >= LONG_STOP for stop in trace.stops)


def brief(trace: Trace) -> bool:
    return len(trace.stops) <= FEW_STOPS


def candles(trace: Trace) -> bool:
    return set(CANDLES) <= set(trace.marks)


def retrace(trace: Trace) -> bool:
    threes = zip(trace.marks, trace.marks[1:], trace.marks[2:], strict=False)
    return any(one == again != other and {one, other} <= set(LETTERS) for one, other, again in threes)


def eclipse(trace: Trace) -> bool:
    return (SUN, MOON) in pairwise(trace.marks)


def _nearest_to_centre(start: Point, end: Point) -> float:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    along = min(1, max(0, -(x * across + y * down) / (across**2 + down**2 or 1)))
    return hypot(x + along * across, y + along * down)


def _sweep(turns: Iterable[float]) -> float:
    angles = list(accumulate(turns, initial=0.0))
    return max(angles) - min(angles)


def _named(*kinds: Callable[[Trace], bool]) -> dict[str, Callable[[Trace], bool]]:
    return {kind.__name__: kind for kind in kinds}


# Cards hold these names.
BASE = _named(
    sun, moon, centre, shun_centre, vowel_first, sun_first, rare_letter, twice, circle, rim, linger, brief
)
JOURNEY = _named(candles, retrace, eclipse)
KINDS = BASE | JOURNEY


def met(name: str, trace: Trace) -> bool:
    return KINDS[name](trace)
