"""When the Triangle may move. It starts once every finger is down, and a finger that lifts ends it.

One that is merely lost, with its line or to its device, is nobody's choice, so the Triangle waits.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from typing import Literal

from engine.spirit import motion as moving
from engine.spirit.board import Point
from engine.spirit.motion import TICK, Finger, Motion

BREATH = 1000  # milliseconds with every finger down before it starts, in which one may still be shifted
LONGEST = 5 * 60_000  # of movement, after which it ends by itself

Phase = Literal["gathering", "paused", "breath", "moving", "ended"]


@dataclass(frozen=True)
class Contact:
    motion: Motion
    phase: Phase = "gathering"
    joined: frozenset[Finger] = frozenset()  # a later touch, such as a sleeve's, counts for nothing
    breath: int = 0


def tick(contact: Contact, down: Mapping[Finger, Point], lifted: Set[Finger], everyone: bool) -> Contact:
    motion, joined = contact.motion, contact.joined
    if contact.phase == "ended":
        return contact
    if contact.phase != "moving":
        if not everyone:
            return Contact(motion, "paused" if motion.clock else "gathering")
        if contact.breath < BREATH:
            return Contact(motion, "breath", breath=contact.breath + TICK)
        return Contact(motion, "moving", frozenset(down))
    if joined - down.keys() - lifted:
        return Contact(moving.paused(motion), "paused")
    if joined & lifted or motion.clock >= LONGEST:
        return Contact(moving.let_go(motion), "ended")
    return replace(contact, motion=moving.step(motion, {finger: down[finger] for finger in joined}))
