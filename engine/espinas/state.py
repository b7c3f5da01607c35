"""A game as it stands, hidden cards included. Screens get a view of it, never this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from engine.errors import VeladaError
from engine.espinas.cards import NIEVES, Card, is_named
from engine.espinas.facts import (
    AbilityUsed,
    Adjusted,
    Counted,
    Deal,
    Deed,
    Detail,
    Judged,
    Mode,
    Result,
    Scene,
    Score,
    Statement,
    Use,
    VoteCounted,
)
from engine.seats import check_seat, leftwards

DETAILS: tuple[Detail, ...] = ("location", "protagonist", "event")

# What the table must do next. `verify` waits for a yes or no, `reward` for the Truces earned,
# `wrong` for a retry or a Thorn, `thorn` for its victims and `doom` for whether they are saved.
# In `lost` nobody is left alive, but the story is still face down: a slip can be undone unspoilt.
Stage = Literal[
    "exploration", "draw", "statement", "verify", "reward", "wrong", "thorn", "doom", "finish", "lost",
    "ended",
]  # fmt: skip
RECALLING: tuple[Stage, ...] = ("statement", "verify", "reward", "wrong")


@dataclass(frozen=True)
class Seat:
    character: Card
    truces: int = 0
    alive: bool = True
    ability_used: bool = False
    left: bool = False


@dataclass(frozen=True)
class Poll:
    detail: Detail
    terms: tuple[str, ...]
    ballots: Mapping[int, bool]


@dataclass(frozen=True)
class Attempt:
    statement: Statement
    verdicts: tuple[Judged, ...] = ()
    count: Counted | None = None
    poll: Poll | None = None  # both last until the next verdict
    tally: VoteCounted | None = None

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
    late: bool = False  # A correction added it.

    @property
    def victims(self) -> tuple[int, ...]:
        """Whom it struck, whatever became of them."""
        return tuple(sorted({*self.doomed, *self.saved, *self.killed}))


Cause = Use | Literal["thorn"] | AbilityUsed


@dataclass(frozen=True)
class Payment:
    """Truces that a seat spent or lost during a regression, kept so that a correction can refund them."""

    seat: int
    truces: int  # negative if the seat gained them
    why: Cause
    attempts: int  # how many statements had been made


@dataclass(frozen=True)
class Regression:
    time: str
    seat: int
    looked: bool = False
    attempts: tuple[Attempt, ...] = ()
    standing: bool = False  # the last attempt has not been erased
    paid: int | None = None
    thorn: Thorn | None = None
    advance: int = 0  # Truces that it paid, is no longer worth, and could not take back
    note: str = ""
    payments: tuple[Payment, ...] = ()
    cause: Cause | None = None  # of the `TrucesAdjusted` facts that come next, unless it is the table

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
    put_back: tuple[Card, ...] = ()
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
    fallen: tuple[int, ...] = ()  # dead since the last Time was drawn
    course: tuple[tuple[int, Deed], ...] = ()  # each with its regression's place, or -1 before the first

    @property
    def stage(self) -> Stage:
        if self.result:
            return "ended"
        if len(self.scenes) < len(self.times):
            return "exploration"
        if not self.living:
            return "lost"
        if self.regressions and (stage := self.regressions[-1].stage):
            return stage
        return "draw" if self.undrawn else "finish"

    @property
    def phase_id(self) -> tuple[object, ...]:
        """Changes whenever the table is asked for something else."""
        attempts = len(self.regression.attempts) if self.regressions else 0
        return self.stage, len(self.scenes), len(self.regressions), attempts, self.poll and self.poll.detail

    @property
    def poll(self) -> Poll | None:
        attempts = self.regression.attempts if self.regressions else ()
        return attempts[-1].poll if attempts else None

    @property
    def undrawn(self) -> tuple[str, ...]:
        drawn = {regression.time for regression in self.regressions}
        return tuple(time for time in self.times if time not in drawn)

    @property
    def living(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.alive and not seat.left)

    @property
    def present(self) -> tuple[int, ...]:
        """The players still at the table, whose Characters may be dead."""
        return tuple(number for number, seat in enumerate(self.seats) if not seat.left)

    @property
    def doomed(self) -> tuple[int, ...]:
        thorn = self.regression.thorn if self.stage == "doom" else None
        return thorn.doomed if thorn else ()

    @property
    def played(self) -> tuple[AbilityUsed, ...]:
        """The abilities used since the last Time was drawn."""
        deeds = (deed for at, deed in self.course if at == len(self.regressions) - 1)
        return tuple(deed for deed in deeds if isinstance(deed, AbilityUsed))

    @property
    def nieves(self) -> int | None:
        """None while the table has dealt the Characters and not yet said who has her."""
        return next((at for at, seat in enumerate(self.seats) if is_named(seat.character, NIEVES)), None)

    @property
    def regression(self) -> Regression:
        return self.regressions[-1]

    def seat(self, number: int) -> Seat:
        return self.seats[check_seat(number, len(self.seats))]

    def present_seat(self, number: int) -> Seat:
        if self.seat(number).left:
            raise VeladaError("has_left", name=self.players[number])
        return self.seats[number]

    def living_seat(self, number: int) -> Seat:
        if not self.present_seat(number).alive:
            raise VeladaError("is_dead", name=self.character_name(number))
        return self.seats[number]

    def character_name(self, seat: int) -> str:
        return self.seats[seat].character.title or self.players[seat]

    def living_leftwards(self, seat: int) -> list[int]:
        return [other for other in leftwards(seat, len(self.seats)) if other in self.living]

    def beside(self, seat: int) -> tuple[int, int]:
        """The players to the left and to the right, dead or alive."""
        others = [at for at in leftwards(seat, len(self.seats)) if at != seat and at in self.present]
        return others[0], others[-1]

    def regression_at(self, time: str) -> Regression | None:
        return next((regression for regression in self.regressions if regression.time == time), None)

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
