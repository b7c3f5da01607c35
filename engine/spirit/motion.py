"""How fingers move the Triangle: one pure step, thirty times a second.

A finger is a point, in spans from where it landed. It pulls by as much as it has lately moved, so a still
finger weighs nothing, and the glass works like a trackpad.

A finger may not lift, so it can run out of glass once others have pulled the Triangle away. Two things help
it. A slide carries further when there is little glass left and much table. And a finger that is pushed to the
edge of its glass leans there, which carries the Triangle on as far as the letters.

Arrow keys send the Triangle from mark to mark instead. It then hovers, and makes no stop until a key says
so, so that a screen reader has time to say each mark.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from math import dist, hypot, sqrt
from typing import Literal

from engine.spirit import board
from engine.spirit.board import CENTRE, LETTERS, MARKS, RING, Point
from engine.spirit.triangle import Stop, Trace, Waypoint

TICK = 33  # milliseconds, like the next three
GIVE = 180  # how long a finger's movement goes on pulling
WEIGHT = 90  # how long the Triangle takes to answer a pull
DWELL = 500  # a rest this long is a stop

SPAN = 110  # millimetres of table to a span of glass
LONGEST_SPAN = 190  # when the glass is running out
NEAR = 30  # millimetres from the letters
EDGE = 1.25  # spans. A finger that lands in the middle of a phone can go a little further.
NUDGE = 0.03  # spans. A finger that trembles moves less.
FASTEST = 240  # millimetres a second, like the next two
STILL = 18
LEANING = 60
SETTLING = 1.2  # left alone, the eye slips to the middle of its mark, by this share of the gap a second
AIMING = 6  # and this is how it nears the mark that a key has sent it to
ARRIVED = 4  # millimetres from that mark
THINNING = 1.0  # millimetres that a stored path may stray

MOST_KEYS = 16  # that wait their turn

Finger = Hashable
Key = Literal["left", "right", "up", "down", "stop"]


@dataclass(frozen=True)
class Motion:
    spelling: bool = True  # at the Revelation the marks mean nothing
    at: Point = MARKS[CENTRE]
    speed: Point = (0, 0)
    rests: Mapping[Finger, Point] = field(default_factory=dict)  # each trails its finger
    leans: Mapping[Finger, Point] = field(default_factory=dict)  # the pull of each finger that leans
    keys: tuple[Key, ...] = ()  # pressed, and not yet obeyed
    aim: Point | None = None  # where the last arrow is sending it
    hovering: bool = False
    mark: str | None = CENTRE  # in the eye
    stopped: bool = True  # on that mark. To stop there again, the eye must leave it.
    resting: int = 0
    stops: tuple[Stop, ...] = ()
    path: tuple[Point, ...] = (MARKS[CENTRE],)  # at every tick

    @property
    def clock(self) -> int:
        return (len(self.path) - 1) * TICK


def step(motion: Motion, fingers: Mapping[Finger, Point]) -> Motion:
    motion = _obeyed(motion)
    rests = {who: motion.rests.get(who, at) for who, at in fingers.items()}
    slides = {who: _toward(rests[who], at, 1) for who, at in fingers.items()}
    leans = {who: _lean(motion, who, at, slides[who]) for who, at in fingers.items()}
    pulls = [_pull(motion, at, slides[who], leans[who]) for who, at in fingers.items()]
    hovering = motion.hovering and hypot(*_together(pulls)) < STILL  # A finger has taken over from the keys.
    pull = _together([*pulls, _at_most(_toward(motion.at, motion.aim or motion.at, AIMING), FASTEST)])
    if motion.spelling and motion.mark and hypot(*pull) < STILL:
        pull = _plus(pull, _toward(motion.at, MARKS[motion.mark], SETTLING))
    speed = _eased(motion.speed, pull, WEIGHT)
    at = board.within_rim(_plus(motion.at, _toward((0, 0), speed, TICK / 1000)))
    rests = {who: _eased(rests[who], finger, GIVE) for who, finger in fingers.items()}
    moved = replace(
        motion, at=at, speed=speed, rests=rests, leans=leans, hovering=hovering, path=(*motion.path, at)
    )
    return _read(moved) if motion.spelling else moved


def pressed(motion: Motion, key: Key) -> Motion:
    return replace(motion, keys=(*motion.keys, key)[:MOST_KEYS])


def paused(motion: Motion) -> Motion:
    """Wherever the fingers are when it goes on, they begin by pulling nothing."""
    return replace(motion, speed=(0, 0), rests={}, leans={}, keys=(), aim=None)


def let_go(motion: Motion) -> Motion:
    """The Spirit lifts as soon as the last letter shows, so that one need not have waited."""
    return _stop(motion) if motion.resting and not motion.stopped else motion


def trace(motion: Motion) -> Trace:
    return Trace(motion.stops, _thinned(motion.path))


def _obeyed(motion: Motion) -> Motion:
    """Each key waits until the Triangle has got where the last one sent it."""
    if motion.aim and dist(motion.at, motion.aim) > ARRIVED:
        return motion
    if not motion.keys:
        return replace(motion, aim=None) if motion.aim else motion
    key, motion = motion.keys[0], replace(motion, keys=motion.keys[1:], aim=None)
    if key != "stop":
        aim = board.next_mark(motion.at, key) if motion.spelling else board.next_place(motion.at, key)
        return replace(motion, aim=aim, hovering=True)
    return _stop(replace(motion, resting=0)) if motion.spelling and motion.mark else motion


def _pull(motion: Motion, finger: Point, slide: Point, lean: Point) -> Point:
    span: float = SPAN
    # Near the letters it never carries further, so that it is as easy as ever to stop on one.
    if hypot(*slide) > NUDGE and (table := _room(motion.at, slide, RING)) > NEAR:
        glass = _room(finger, slide, (EDGE, EDGE))
        span = LONGEST_SPAN if table >= glass * LONGEST_SPAN else max(SPAN, table / glass)
    if any(lean) and motion.mark and motion.mark in LETTERS:  # It holds the letter against another's pull.
        lean = _at_most(_toward(motion.at, MARKS[motion.mark], AIMING), LEANING * (hypot(*slide) < NUDGE))
    return _at_most(_plus(_toward((0, 0), slide, span * 1000 / GIVE), lean), FASTEST)


def _lean(motion: Motion, who: Finger, finger: Point, slide: Point) -> Point:
    """It lasts until the Triangle stops on a letter, or the finger eases back."""
    if hypot(*finger) < EDGE:
        return 0, 0
    if motion.stopped if motion.mark in LETTERS else not _room(motion.at, finger, RING):
        return 0, 0
    outwards = (slide[0] * finger[0] + slide[1] * finger[1]) / hypot(*finger)
    if abs(outwards) < NUDGE:
        return motion.leans.get(who, (0, 0))
    return _toward((0, 0), slide, LEANING / hypot(*slide) if outwards > 0 else 0)


def _room(start: Point, way: Point, oval: Point) -> float:
    """How far one can go that way before leaving the oval."""
    (x, y), (across, down) = ((point[0] / oval[0], point[1] / oval[1]) for point in (start, way))
    pace, ahead = across**2 + down**2, x * across + y * down
    inside = max(0, 1 - x**2 - y**2)
    return (sqrt(ahead**2 + pace * inside) - ahead) / pace * hypot(*way)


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
    motion = replace(motion, resting=TICK if motion.hovering else motion.resting + TICK)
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
