"""Fingers on the Triangle. Screens say where theirs are, and the server alone moves it."""

import asyncio
import logging
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from time import monotonic
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, Field, ValidationError

from dashboard.play import hub
from dashboard.shell import ui
from db.games import log
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.spirit import board, contact, motion, ways
from engine.spirit.board import Point
from engine.spirit.contact import Contact
from engine.spirit.motion import TICK, Finger, Key, Motion
from engine.spirit.state import Game

# Seconds.
SILENCE = 1.5  # a screen speaks four times a second, and after this long its fingers are lost
GLANCE = 0.4  # between looks at the game, which the table may move meanwhile
LAST_LOOK = 1.2  # for the last letter to be read before the board goes
PATIENCE = 600  # for a paused Answer that no screen attends

MOST_TOUCHES = 10
Span = Annotated[float, Field(ge=-3, le=3)]


class Sender(Hashable, Protocol):
    """The connection of a screen that is being touched."""

    @property
    def game(self) -> str | None: ...
    @property
    def seat(self) -> int | None: ...
    def send(self, message: dict[str, Any], /) -> None: ...


class Touches(BaseModel):
    """All that a screen has on its glass. One that is gone without being `lifted` was cancelled."""

    phase_id: str = Field(max_length=40)
    down: dict[int, tuple[Span, Span]] = Field({}, max_length=MOST_TOUCHES)
    lifted: int | None = None
    key: Key | None = None
    alone: bool = False  # It is a mouse or a keyboard, beside which a shared screen has no room for others.
    board: bool = False  # The screen shows the board.


@dataclass
class _Screen:
    touches: Touches
    heard: float
    told: dict[str, Any] | None = None


class Circle:
    """The screens round one game's Triangle."""

    def __init__(self, store: Store, game_id: str) -> None:
        self._store, self._id = store, game_id
        self._screens: dict[Sender, _Screen] = {}
        self._lifted: set[Finger] = set()
        self._heard = monotonic()
        self._phase_id = ""
        self._seats: tuple[int, ...] = ()  # whose fingers it waits for
        self._unsaved = False
        self._contact = Contact(Motion())

    def hear(self, sender: Sender, touches: Touches) -> None:
        before, self._heard = self._screens.get(sender), monotonic()
        told = before.told if before and touches.down else None  # it may have been drawn anew
        self._screens[sender] = _Screen(touches, self._heard, told)
        if touches.phase_id != self._phase_id:
            return
        if touches.lifted is not None:
            self._lifted.add((sender, touches.lifted))
        if touches.key and any((sender, n) in self._contact.joined for n in touches.down):
            self._contact = replace(self._contact, motion=motion.pressed(self._contact.motion, touches.key))

    def forget(self, sender: Sender) -> None:
        self._screens.pop(sender, None)

    def follow(self, saved: log.Saved[Game]) -> None:
        seats = ways.fingers(saved.state)
        if saved.phase_id != self._phase_id or not seats:
            self._contact = Contact(Motion(spelling=saved.state.stage == "answer"))
        self._phase_id, self._seats = saved.phase_id, seats

    def tick(self) -> None:
        now = monotonic()
        self._screens = {sender: each for sender, each in self._screens.items() if now - each.heard < SILENCE}
        lifted, self._lifted = self._lifted, set()
        if not self._seats:
            return
        here = {
            sender: each for sender, each in self._screens.items() if each.touches.phase_id == self._phase_id
        }
        own, on_the_glass = self._fingers(here)
        awaited = [seat for seat in self._seats if seat not in own]
        # Each finger on a shared screen stands in for a seat. A mouse does so for all that have no screen.
        standing_in = len(on_the_glass)
        if any(
            sender.seat is None and each.touches.alone and each.touches.down for sender, each in here.items()
        ):
            standing_in = max(standing_in, len(set(awaited) - {sender.seat for sender in here}))
        missing = max(0, len(awaited) - standing_in)
        down = dict([*own.values(), *(on_the_glass if awaited else ())])
        self._contact = contact.tick(self._contact, down, lifted, not missing)
        waiting = self._contact.phase in ("gathering", "paused")
        self._unsaved &= self._contact.phase == "paused"
        for_all = {
            "phase_id": self._phase_id,
            "phase": "unsaved" if self._unsaved else self._contact.phase,
            "begun": self._contact.motion.clock > 0,
            "awaited": awaited if waiting else [],
            "missing": missing if waiting else 0,
            **_in_the_eye(self._contact.motion),
        }
        at, resting = self._contact.motion.at, self._contact.motion.resting
        moving = {"at": [round(each, 1) for each in at], "resting": round(resting / motion.DWELL, 1)}
        for sender, screen in here.items():
            frame = for_all | (moving if screen.touches.board else {})
            if frame != screen.told:
                screen.told = frame
                sender.send({"fingers": frame})

    def _fingers(
        self, screens: dict[Sender, _Screen]
    ) -> tuple[dict[int, tuple[Finger, Point]], list[tuple[Finger, Point]]]:
        """One for each seat's phone, and those on a shared screen."""
        own, on_the_glass = {}, []
        for sender, screen in screens.items():
            fingers: list[tuple[Finger, Point]] = [((sender, n), at) for n, at in screen.touches.down.items()]
            if sender.seat is None:
                on_the_glass += fingers
            elif fingers and sender.seat in self._seats:
                own[sender.seat] = fingers[0]
        return own, on_the_glass

    def save(self) -> None:
        """Unless the game has moved on meanwhile. After any other failure it waits to be ended again."""
        ended, phase_id = self._contact.motion, self._phase_id
        trace = motion.trace(ended)

        def decide(saved: log.Saved[Game]) -> log.Step:
            if saved.phase_id != phase_id:
                raise VeladaError("stale")
            return log.played(SPIRIT, saved, ways.ending(saved.state, trace))

        try:
            self.follow(log.take(self._store, SPIRIT, self._id, decide))
            hub.broadcast(self._id)
        except VeladaError as error:
            self._unsaved = error.key != "stale"
            if self._unsaved:
                logging.getLogger(__name__).warning("The Triangle's path was not saved: %s", error)
            self._contact = Contact(motion.paused(ended), "paused")

    async def run(self) -> None:
        following = asyncio.create_task(self._keep_following())
        try:
            due = monotonic()
            while monotonic() - self._heard < (PATIENCE if self._contact.motion.clock else SILENCE):
                self.tick()
                if self._contact.phase == "ended":
                    following.cancel()
                    await asyncio.sleep(LAST_LOOK)
                    await asyncio.to_thread(self.save)
                    following = asyncio.create_task(self._keep_following())
                due = max(due + TICK / 1000, monotonic())  # after a hitch it does not race to catch up
                await asyncio.sleep(due - monotonic())
        finally:
            following.cancel()
            del _circles[self._id]

    async def _keep_following(self) -> None:
        while True:
            try:
                self.follow(await asyncio.to_thread(partial(log.load, self._store, SPIRIT, self._id)))
            except VeladaError:  # the play screen itself says what is wrong
                self._seats = ()
            await asyncio.sleep(GLANCE)


def _in_the_eye(now: Motion) -> dict[str, Any]:
    """What anyone at a real table would see: nothing of any one finger, and no letter but that in the eye."""
    marks = [None, *(stop.mark for stop in now.stops)]
    return {
        "mark": now.mark if now.spelling else str(board.nearest_place(now.at)),
        "stopped": now.stopped and bool(now.stops),
        "stops": [one == other for one, other in pairwise(marks)],  # whether each repeats the last
    }


_circles: dict[str, tuple[Circle, "asyncio.Task[None]"]] = {}


def hear(sender: Sender, message: object) -> None:
    try:
        touches = Touches.model_validate(message)
    except ValidationError:
        return
    if sender.game and sender.game not in _circles:
        circle = Circle(ui.store(), sender.game)
        _circles[sender.game] = circle, asyncio.create_task(circle.run())
    if sender.game:
        _circles[sender.game][0].hear(sender, touches)


def gone(sender: Sender) -> None:
    for circle, _ in _circles.values():
        circle.forget(sender)
