"""Scripted fingers. Like players, they see the Triangle late, tremble, and have only so much glass."""

from copy import copy
from math import ceil, dist, hypot
from random import Random

from engine.spirit import motion
from engine.spirit.board import MARKS, mark_at

SEEN_LATE = 5  # ticks
GLASS = 1.45  # spans from the middle of a phone to its edge


def nudged(finger, seen, target, near=8):
    """Where a finger goes next, when it sees the Triangle there and wants it here. It slows as it nears."""
    if (gap := dist(seen, target)) < near:
        return finger
    pace = min(3.5, max(1, gap * 0.035)) / motion.SPAN
    moved = [f + (t - s) / gap * pace for f, s, t in zip(finger, seen, target, strict=True)]
    beyond = max(1, hypot(*moved) / GLASS)
    return moved[0] / beyond, moved[1] / beyond


class Hands:
    def __init__(self, players=6, seed=0, spelling=True, delay=0):
        """`delay` is the network's, in milliseconds each way."""
        self.motion, self.rng = motion.Motion(spelling), Random(seed)
        self.fingers = dict.fromkeys(range(players), (0, 0))
        self.late, self.sent = ceil(delay / motion.TICK), [dict(self.fingers)]

    def fork(self):
        other = copy(self)
        other.fingers = dict(self.fingers)
        return other

    @property
    def seen(self):
        return self.motion.path[-SEEN_LATE - self.late :][0]

    def expected(self, who):
        """A player who is far away allows for what their finger has done since the picture that they see."""
        before = self.sent[-1 - 2 * self.late :][0][who]
        return [
            s + (f - b) * motion.SPAN for s, f, b in zip(self.seen, self.fingers[who], before, strict=True)
        ]

    def tick(self, wishes, near=8):
        """`wishes` has a point for each finger that wants something."""
        for who, target in wishes.items():
            seen = self.expected(who) if self.late else self.seen
            self.fingers[who] = nudged(self.fingers[who], seen, target, near)
        self.sent = [*self.sent[-2 * self.late - 1 :], dict(self.fingers)]
        heard = self.sent[-1 - self.late :][0]
        shaky = {who: tuple(v + self.rng.gauss(0, 0.006) for v in at) for who, at in heard.items()}
        self.motion = motion.step(self.motion, shaky)

    def slide_and_hold(self, mark, who=0):
        """Slide until the mark shows in the eye, and then keep still. Returns the next stop, if any."""
        stops, holding = len(self.motion.stops), False
        for _ in range(400):
            holding = holding or mark_at(self.seen) == mark
            self.tick({} if holding else {who: MARKS[mark]}, near=1)
            if len(self.motion.stops) > stops:
                return self.motion.mark
        return None

    def until(self, done, wishes):
        for tick in range(1, 600):
            if done():
                return self
            if tick % 30 == 0 and dist(self.motion.at, self.motion.path[-15]) < 2:
                self.draw_back(wishes)
            self.tick(wishes)
        raise AssertionError(f"{wishes} left it at {self.motion.at}, after {self.trace.marks}")

    def draw_back(self, wishes):
        """A finger that is stuck at the edge of its glass draws back a little, to push again."""
        for who, target in wishes.items():
            if hypot(*self.fingers[who]) > motion.EDGE and dist(self.seen, target) > 8:
                for _ in range(8):
                    self.fingers[who] = tuple(0.975 * each for each in self.fingers[who])
                    self.tick({})

    def through(self, *points, who=0):
        for point in points:
            self.until(lambda point=point: dist(self.motion.at, point) < 14, {who: point})
        return self

    def stop_on(self, *marks, who=0):
        for mark in marks:
            if self.motion.mark == mark:
                self.until(lambda mark=mark: self.motion.mark != mark, {who: (0, 25)})
            self.until(lambda mark=mark: self.motion.stopped and self.motion.mark == mark, {who: MARKS[mark]})
        return self

    def wait(self, milliseconds):
        for _ in range(milliseconds // motion.TICK):
            self.tick({})
        return self

    @property
    def trace(self):
        return motion.trace(motion.let_go(self.motion))
