"""How fingers move the Triangle: one pure step, thirty times a second.

A finger is a point, in spans from where it landed. It pulls by as much as it has lately moved, so a still
finger weighs nothing, and the glass works like a trackpad. Past one span it also goes on pulling, since a
finger that has run out of glass may not lift.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from math import dist, hypot

from engine.spirit import board
from engine.spirit.board import CENTRE, MARKS, Point
from engine.spirit.triangle import Stop, Trace, Waypoint

TICK = 33  # milliseconds, like the next three
GIVE = 180  # how long a finger's movement goes on pulling
WEIGHT = 90  # how long the Triangle takes to answer a pull
DWELL = 500  # a rest this long is a stop

SPAN = 110  # millimetres of table to a span of glass
FASTEST = 240  # millimetres a second, like the next two
STILL = 18
LEANING = 220  # for each span past the first
SETTLING = 1.2  # left alone, the eye slips to the middle of its mark, by this share of the gap a second
THINNING = 1.0  # millimetres that a stored path may stray

Finger = Hashable


@dataclass(frozen=True)
class Motion:
    spelling: bool = True  # at the Revelation the marks mean nothing
    at: Point = MARKS[CENTRE]
    speed: Point = (0, 0)
    rests: Mapping[Finger, Point] = field(default_factory=dict)  # each trails its finger
    mark: str | None = CENTRE  # in the eye
    stopped: bool = True  # on that mark. To stop there again, the eye must leave it.
    resting: int = 0
    stops: tuple[Stop, ...] = ()
    path: tuple[Point, ...] = (MARKS[CENTRE],)  # at every tick

    @property
    def clock(self) -> int:
        return (len(self.path) - 1) * TICK


def step(motion: Motion, fingers: Mapping[Finger, Point]) -> Motion:
    rests = {who: motion.rests.get(who, at) for who, at in fingers.items()}
    pull = _together([_pull(rests[who], at) for who, at in fingers.items()])
    if motion.spelling and motion.mark and hypot(*pull) < STILL:
        pull = _plus(pull, _toward(motion.at, MARKS[motion.mark], SETTLING))
    speed = _eased(motion.speed, pull, WEIGHT)
    at = board.within_rim(_plus(motion.at, _toward((0, 0), speed, TICK / 1000)))
    rests = {who: _eased(rests[who], finger, GIVE) for who, finger in fingers.items()}
    moved = replace(motion, at=at, speed=speed, rests=rests, path=(*motion.path, at))
    return _read(moved) if motion.spelling else moved


def paused(motion: Motion) -> Motion:
    """Wherever the fingers are when it goes on, they begin by pulling nothing."""
    return replace(motion, speed=(0, 0), rests={})


def let_go(motion: Motion) -> Motion:
    """The Spirit lifts as soon as the last letter shows, so that one need not have waited."""
    return _stop(motion) if motion.resting and not motion.stopped else motion


def trace(motion: Motion) -> Trace:
    return Trace(motion.stops, _thinned(motion.path))


def _pull(rest: Point, finger: Point) -> Point:
    moved, leaning = _toward(rest, finger, SPAN * 1000 / GIVE), _toward(_at_most(finger, 1), finger, LEANING)
    return _at_most(_plus(moved, leaning), FASTEST)


def _together(pulls: list[Point]) -> Point:
    """Opposite pulls cancel. Six that agree move it no faster than the strongest would alone."""
    strongest = max((hypot(*pull) for pull in pulls), default=0)
    return _at_most((sum(x for x, _ in pulls), sum(y for _, y in pulls)), strongest)


def _read(motion: Motion) -> Motion:
    if (mark := board.mark_at(motion.at)) != motion.mark:
        return replace(motion, mark=mark, stopped=False, resting=0)
    if motion.stopped and motion.stops:
        *earlier, stop = motion.stops
        return replace(motion, stops=(*earlier, replace(stop, held=motion.clock - stop.at)))
    if motion.stopped or mark is None or hypot(*motion.speed) >= STILL:
        return replace(motion, resting=0)
    motion = replace(motion, resting=motion.resting + TICK)
    return _stop(motion) if motion.resting >= DWELL else motion


def _stop(motion: Motion) -> Motion:
    assert motion.mark
    stop = Stop(motion.mark, motion.clock - motion.resting, motion.resting)
    return replace(motion, stopped=True, stops=(*motion.stops, stop))


def _thinned(path: tuple[Point, ...]) -> tuple[Waypoint, ...]:
    """Douglas and Peucker's way, measured in time too, so that a replay keeps its pauses."""
    kept, legs = {0, len(path) - 1}, [(0, len(path) - 1)]
    while legs:
        first, last = legs.pop()
        pace = _toward(path[first], path[last], 1 / max(1, last - first))
        strays = (
            (dist(path[tick], _plus(path[first], _toward((0, 0), pace, tick - first))), tick)
            for tick in range(first + 1, last)
        )
        stray, worst = max(strays, default=(0, first))
        if stray > THINNING:
            kept.add(worst)
            legs += [(first, worst), (worst, last)]
    return tuple((tick * TICK, round(path[tick][0]), round(path[tick][1])) for tick in sorted(kept))


def _plus(one: Point, other: Point) -> Point:
    return one[0] + other[0], one[1] + other[1]


def _toward(start: Point, end: Point, times: float) -> Point:
    return (end[0] - start[0]) * times, (end[1] - start[1]) * times


def _eased(start: Point, end: Point, lag: int) -> Point:
    return _plus(start, _toward(start, end, TICK / lag))


def _at_most(vector: Point, limit: float) -> Point:
    length = hypot(*vector)
    return vector if length <= limit else _toward((0, 0), vector, limit / length)
