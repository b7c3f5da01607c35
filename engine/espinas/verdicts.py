"""Correcting the verdicts of any regression, and with them its outcome."""

from collections.abc import Mapping
from types import MappingProxyType

from engine.errors import VeladaError
from engine.espinas import checker
from engine.espinas import facts as f
from engine.espinas.facts import Detail, Fact, Scene
from engine.espinas.mending import Mending
from engine.espinas.regression import contestable, counted, reopened, repaid, settled
from engine.espinas.state import DETAILS, Attempt, Game, Regression
from engine.espinas.thorns import top_thorn
from engine.espinas.victims import drop_thorn

Answers = Mapping[int, Mapping[Detail, bool]]  # by statement, from 0


def judged_times(game: Game) -> list[str]:
    """The Times that have a verdict to correct."""
    return [regression.time for regression in game.regressions if regression.attempts or regression.thorn]


def statements(game: Game, regression: Regression) -> tuple[Attempt, ...]:
    """A Scene that was given up counts as one spoken statement, in case the player did recall it."""
    noes = tuple(f.Judged(detail, False, "table") for detail in DETAILS)
    return regression.attempts or (Attempt(f.Statement(game.scene(regression.time).narrator), noes),)


def correct_verdict(
    game: Game, time: str, answers: Answers = MappingProxyType({}), truces: int | None = None
) -> list[Fact]:
    """`truces` is the table's count of what the Scene pays, if it ends up resolved."""
    mend = Mending(game, time)
    if time not in judged_times(game):
        raise VeladaError("not_now")
    attempts = statements(game, mend.was)
    for number, said in answers.items():
        if number not in range(len(attempts)):
            raise VeladaError("no_such_statement", time=time, n=len(attempts))
        attempt = attempts[number]
        changed = [
            f.Judged(d, said[d], "table") for d in DETAILS if d in said and said[d] != attempt.answer(d)
        ]
        if not mend.was.attempts and len(changed) == len(DETAILS):
            mend.add(f.StatementAdded(time, attempt.statement), f.Rejudged(time, 0, tuple(changed)))
        elif mend.was.attempts and changed:
            mend.add(f.Rejudged(time, number, (*attempt.verdicts, *changed)))
    return with_outcome(mend, game.scene(time), truces)


def stands(mend: Mending) -> bool:
    """Whether nothing has been built on the regression's last statement."""
    return mend.latest and contestable(mend.before)


def may_reopen(mend: Mending, attempt: Attempt) -> bool:
    """Whether the last statement can go back to the verifier: it may be right, and nothing was seen since."""
    was = mend.was
    looked = any((each.why, each.attempts) == ("look", len(was.attempts)) for each in was.payments)
    over = was.resolved or (was.thorn and was.thorn.struck)
    return mend.latest and not (over or looked) and False not in map(attempt.answer, DETAILS)


def with_outcome(mend: Mending, old: Scene, truces: int | None = None) -> list[Fact]:
    """The whole correction, once its verdicts are in. `old` is the Scene as it was first judged."""
    attempts = mend.regression.attempts
    right = next((number for number, attempt in enumerate(attempts) if attempt.right), None)
    if right is not None:
        _end_with(mend, right + 1)
        if truces is not None:
            mend.add(counted(mend.game, mend.time, truces))
    elif attempts and attempts[-1].pending and may_reopen(mend, attempts[-1]):
        _end_with(mend, len(attempts))
    if mend.was.resolved:
        _pay_again(mend, old)
    elif right is not None:
        _pay(mend)
    return mend.finish()


def _end_with(mend: Mending, kept: int) -> None:
    """No retry, look or Thorn follows the first `kept` statements."""
    mend.refund(lambda payment: payment.why in ("retry", "look") and payment.attempts >= kept)
    if mend.regression.thorn:
        drop_thorn(mend)
    if len(mend.regression.attempts) > kept or not mend.regression.standing:
        mend.add(f.StatementsWithdrawn(mend.time, kept))


def _pay(mend: Mending) -> None:
    """If Velada cannot count the Truces and it is too late to ask the verifier, the hand icons are paid."""
    regression, scene = mend.regression, mend.game.scene(mend.time)
    if mend.latest and regression.seat in mend.game.living:
        mend.add(*settled(mend.game, []))
        return
    worth = checker.reward(mend.game, scene, regression.attempts[-1])
    worth = (scene.event.hands or 0) if worth is None else worth
    mend.add(f.Recounted(mend.time, worth, max(worth - regression.advance, 0)))


def _pay_again(mend: Mending, old: Scene) -> None:
    game, was, attempt = mend.game, mend.was, mend.regression.attempts[-1]
    new, earlier = game.scene(mend.time), len(mend.regression.attempts) < len(was.attempts)
    worth, paid = checker.reward(game, new, attempt), was.paid or 0
    changed = earlier or new.event != old.event
    if stands(mend) and (not attempt.right or (changed and worth is None)):
        mend.add(*reopened(game))  # The player may retry, or the verifier counts the Truces.
    elif not attempt.right:
        held = game.seats[was.seat].truces
        mend.add(f.Reopened(min(paid, held), mend.time), f.ThornAdded(mend.time, top_thorn(game)))
    elif changed or attempt.count != was.attempts[-1].count:
        # When Velada did not or cannot count it, what was paid is the table's count. Only the hands move it.
        own = earlier or checker.reward(game, old, was.attempts[-1]) == paid
        if not attempt.count and not (own and worth is not None):
            mend.add(f.Counted(mend.time, paid, old.event.hands))
        mend.add(*repaid(mend.game, mend.time))
