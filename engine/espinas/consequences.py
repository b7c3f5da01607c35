"""What the table is told before a correction is saved. It is read from the game before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.espinas import checker
from engine.espinas import facts as f
from engine.espinas.corrections import rekeyed
from engine.espinas.facts import Detail, Fact
from engine.espinas.regression import contestable
from engine.espinas.replay import after
from engine.espinas.state import Game, Regression

Change = Literal[
    "nieves", "turn", "verdict", "outcome", "resolved", "reopened", "failed", "statements", "thorn", "count",
    "refund", "truces", "lives", "dies", "doomed", "ability", "later",
]  # fmt: skip


@dataclass(frozen=True)
class Consequence:
    """What a correction would change or, with `stays`, could not."""

    what: Change
    stays: bool = False
    seat: int | None = None
    detail: Detail | None = None
    right: bool | None = None
    truces: int = 0


def consequences(game: Game, time: str, facts: Sequence[Fact]) -> Iterator[Consequence]:
    mended = after(game, facts)
    if mended.nieves != game.nieves:
        yield Consequence("nieves", seat=mended.nieves)
    yield from _turn(game, mended, time)
    before, now = game.regression_at(time), mended.regression_at(time)
    if not (before and now):
        return
    yield from _verdicts(game, mended, before, now)
    yield from _outcome(game, mended, before, now)
    yield from _truces(game, mended, facts)
    if now.advance > before.advance:
        yield Consequence("truces", stays=True, seat=now.seat, truces=now.advance - before.advance)
    yield from _characters(game, mended)
    if before is not game.regression and (before.resolved != now.resolved or mended.living != game.living):
        yield Consequence("later", stays=True)


def _turn(game: Game, mended: Game, time: str) -> Iterator[Consequence]:
    if mended.next_narrator != game.next_narrator:
        yield Consequence("turn", seat=mended.next_narrator)
    elif mended.turn != game.turn:
        if mended.stage not in ("doom", "finish"):
            yield Consequence("turn", seat=mended.turn)
    elif time == game.times[-1] and mended.scene(time).narrator != game.scene(time).narrator:
        yield Consequence("turn", stays=True)


def _verdicts(game: Game, mended: Game, before: Regression, now: Regression) -> Iterator[Consequence]:
    """Those of the statement that decides the Scene, when its key has changed."""
    details = rekeyed(game, game.scene(now.time), mended.scene(now.time))
    if not (details and now.attempts):
        return
    was = before.attempts[len(now.attempts) - 1]
    for detail in details:
        verdict, right = was.verdict(detail), now.attempts[-1].answer(detail)
        if verdict and verdict.by != "velada":
            yield Consequence("verdict", stays=True, detail=detail, right=right)
        elif right != was.answer(detail):
            yield Consequence("verdict", detail=detail, right=right)
    same = [(each.stage, each.resolved, len(each.attempts)) for each in (before, now)]
    if same[0] == same[1] and not (before is game.regression and contestable(game)):
        yield Consequence("outcome", stays=True)


def _outcome(game: Game, mended: Game, before: Regression, now: Regression) -> Iterator[Consequence]:
    if (now.resolved or now.stage == "reward") and not (before.resolved or before.stage == "reward"):
        yield Consequence("resolved")
        if now.resolved and checker.reward(mended, mended.scene(now.time), now.attempts[-1]) is None:
            yield Consequence("count", stays=True)
    elif before.resolved and not now.resolved and now.stage != "reward":
        yield Consequence("failed" if now.thorn else "reopened")
    if before.thorn and not now.thorn:
        yield Consequence("thorn")
    for was, left in zip(game.regressions, mended.regressions, strict=True):
        if len(left.attempts) < len(was.attempts):
            yield Consequence("statements", seat=was.seat)


def _truces(game: Game, mended: Game, facts: Sequence[Fact]) -> Iterator[Consequence]:
    refunds = [fact for fact in facts if isinstance(fact, f.Refunded) and fact.truces > 0]
    for seat, (was, now) in enumerate(zip(game.seats, mended.seats, strict=True)):
        if back := sum(refund.truces for refund in refunds if refund.seat == seat):
            yield Consequence("refund", seat=seat, truces=back)
        if change := now.truces - was.truces - back:
            yield Consequence("truces", seat=seat, truces=change)


def _characters(game: Game, mended: Game) -> Iterator[Consequence]:
    erased = (deed for at, deed in game.course if (at, deed) not in mended.course)
    for user in (deed.seat for deed in erased if isinstance(deed, f.AbilityUsed)):
        yield Consequence("ability", stays=mended.seats[user].ability_used, seat=user)
    for seat, (was, now) in enumerate(zip(game.seats, mended.seats, strict=True)):
        if now.alive != was.alive or (seat in game.doomed and seat not in mended.doomed):
            yield Consequence("lives" if now.alive else "dies", seat=seat)
        elif seat in mended.doomed and seat not in game.doomed:
            yield Consequence("doomed", seat=seat)
