"""A game as it stands, hidden cards included. Screens get a view of it, never this."""

from dataclasses import dataclass
from typing import Literal

from engine.errors import VeladaError
from engine.espinas.cards import NIEVES, Card, is_named
from engine.espinas.facts import Adjusted, Deal, Detail, Judged, Mode, Result, Scene, Score, Statement, Use
from engine.seats import check_seat, leftwards

DETAILS: tuple[Detail, ...] = ("location", "protagonist", "event")

# What the table must do next. `verify` waits for a yes or no, `reward` for the Truces earned,
# `wrong` for a retry or a Thorn, `thorn` for its victims and `doom` for whether they are saved.
Stage = Literal[
    "exploration", "draw", "statement", "verify", "reward", "wrong", "thorn", "doom", "finish", "ended"
]


@dataclass(frozen=True)
class Seat:
    character: Card
    truces: int = 0
    alive: bool = True
    ability_used: bool = False


@dataclass(frozen=True)
class Attempt:
    statement: Statement
    verdicts: tuple[Judged, ...] = ()

    def verdict(self, detail: Detail) -> Judged | None:
        """The last word on a detail."""
        return next((verdict for verdict in reversed(self.verdicts) if verdict.detail == detail), None)

    def answer(self, detail: Detail) -> bool | None:
        verdict = self.verdict(detail)
        return verdict.right if verdict else None

    def said(self, detail: Detail) -> str:
        return {"location": self.statement.location, "event": self.statement.event}.get(detail, "")

    @property
    def pending(self) -> tuple[Detail, ...]:
        return tuple(detail for detail in DETAILS if self.answer(detail) is None)

    @property
    def right(self) -> bool:
        return all(self.answer(detail) for detail in DETAILS)


@dataclass(frozen=True)
class Thorn:
    card: Card | None
    activated: bool = True
    struck: bool = False
    note: str = ""
    doomed: tuple[int, ...] = ()
    saved: tuple[int, ...] = ()
    killed: tuple[int, ...] = ()


@dataclass(frozen=True)
class Regression:
    time: str
    seat: int
    looked: bool = False
    attempts: tuple[Attempt, ...] = ()
    standing: bool = False  # the last attempt has not been erased
    paid: int | None = None
    thorn: Thorn | None = None

    @property
    def resolved(self) -> bool:
        return self.paid is not None

    @property
    def stage(self) -> Stage | None:
        """None once it is over."""
        if self.resolved:
            return None
        if self.thorn:
            return "thorn" if not self.thorn.struck else "doom" if self.thorn.doomed else None
        if not self.standing:
            return "statement"
        attempt = self.attempts[-1]
        return "verify" if attempt.pending else "reward" if attempt.right else "wrong"


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    seats: tuple[Seat, ...]
    mode: Mode
    times: tuple[str, ...]
    lang: str
    deck: str
    starter: bool
    deal: Deal | None
    scenes: tuple[Scene, ...] = ()
    next_narrator: int | None = None
    turn: int | None = None
    regressions: tuple[Regression, ...] = ()
    spent: tuple[Use, ...] = ()
    given: int = 0
    adjustments: tuple[Adjusted, ...] = ()
    result: Result | None = None
    score: Score | None = None
    title: str = ""
    epilogue: str = ""
    notes: str = ""

    @property
    def stage(self) -> Stage:
        if self.result:
            return "ended"
        if len(self.scenes) < len(self.times):
            return "exploration"
        if self.regressions and (stage := self.regressions[-1].stage):
            return stage
        return "draw" if self.undrawn else "finish"

    @property
    def moment(self) -> tuple[object, ...]:
        """Changes whenever the table is asked for something else."""
        attempts = len(self.regression.attempts) if self.regressions else 0
        return self.stage, len(self.scenes), len(self.regressions), attempts

    @property
    def undrawn(self) -> tuple[str, ...]:
        drawn = {regression.time for regression in self.regressions}
        return tuple(time for time in self.times if time not in drawn)

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.alive)

    @property
    def nieves(self) -> int:
        return next(number for number, seat in enumerate(self.seats) if is_named(seat.character, NIEVES))

    @property
    def regression(self) -> Regression:
        return self.regressions[-1]

    def seat(self, number: int) -> Seat:
        return self.seats[check_seat(number, len(self.seats))]

    def living_seat(self, number: int) -> Seat:
        if not self.seat(number).alive:
            raise VeladaError("is_dead", name=self.character_name(number))
        return self.seats[number]

    def character_name(self, seat: int) -> str:
        return self.seats[seat].character.title or self.players[seat]

    def living_leftwards(self, seat: int) -> list[int]:
        return [other for other in leftwards(seat, len(self.seats)) if self.seats[other].alive]

    def scene(self, time: str) -> Scene:
        if time not in self.times[: len(self.scenes)]:
            raise VeladaError("no_such_scene", time=time)
        return self.scenes[self.times.index(time)]

    def expect(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise VeladaError("game_over" if self.result else "not_now")

    def expect_open(self) -> None:
        if self.result:
            raise VeladaError("game_over")
