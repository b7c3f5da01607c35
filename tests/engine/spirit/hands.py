"""Scripted fingers. Like players, they see the Triangle late, tremble, and have only so much glass."""

from math import dist, hypot
from random import Random

from engine.spirit import motion
from engine.spirit.board import MARKS

SEEN_LATE = 5  # ticks
GLASS = 1.45  # spans from the middle of a phone to its edge


def nudged(finger, seen, target):
    """Where a finger goes next, when it sees the Triangle there and wants it here. It slows as it nears."""
    if (gap := dist(seen, target)) < 8:
        return finger
    pace = min(3.5, max(1, gap * 0.035)) / motion.SPAN
    moved = [f + (t - s) / gap * pace for f, s, t in zip(finger, seen, target, strict=True)]
    beyond = max(1, hypot(*moved) / GLASS)
    return moved[0] / beyond, moved[1] / beyond


class Hands:
    def __init__(self, players=6, seed=0, spelling=True):
        self.motion, self.rng = motion.Motion(spelling), Random(seed)
        self.fingers = dict.fromkeys(range(players), (0, 0))

    def tick(self, wishes):
        """`wishes` has a point for each finger that wants something."""
        seen = self.motion.path[-SEEN_LATE:][0]
        for who, target in wishes.items():
            self.fingers[who] = nudged(self.fingers[who], seen, target)
        shaky = {who: tuple(v + self.rng.gauss(0, 0.006) for v in at) for who, at in self.fingers.items()}
        self.motion = motion.step(self.motion, shaky)

    def until(self, done, wishes):
        for _ in range(600):
            if done():
                return self
            self.tick(wishes)
        raise AssertionError(f"{wishes} left it at {self.motion.at}, after {self.trace.marks}")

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
