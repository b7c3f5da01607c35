"""Facts in, state out. Nothing here asks the rules, so a later fix to them cannot rewrite an old game."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar, assert_never

from engine.espinas import facts as f
from engine.espinas.state import RECALLING, Attempt, Cause, Game, Payment, Poll, Regression, Seat, Thorn

T = TypeVar("T")


def replay(facts: Iterable[f.Fact]) -> Game:
    opened, *rest = facts
    if not isinstance(opened, f.Opened):
        raise ValueError("a game begins with Opened")
    seats = tuple(Seat(character) for character in opened.characters)
    game = Game(
        opened.players,
        seats,
        opened.mode,
        opened.times,
        opened.lang,
        opened.deck,
        opened.starter,
        opened.deal,
    )
    return after(game, rest)


def after(game: Game, facts: Iterable[f.Fact]) -> Game:
    return reduce(_apply, facts, game)


def _apply(game: Game, fact: f.Fact) -> Game:
    if isinstance(fact, f.Deed):
        game = replace(game, course=(*game.course, (len(game.regressions) - 1, fact)))
    match fact:
        case f.Opened():
            raise ValueError("a game opens once")
        case f.CharacterDescribed(seat, card):
            return _seat(game, seat, character=card)
        case f.CardPutBack():
            return _put_back(game, fact)
        case f.SceneTold(scene, next_narrator):
            return replace(game, scenes=(*game.scenes, scene), next_narrator=next_narrator)
        case f.SceneCorrected(time, scene):
            return replace(game, scenes=_with(game.scenes, game.times.index(time), scene))
        case f.NarratorNamed(seat):
            return replace(game, next_narrator=seat)
        case f.TurnPassed(seat):
            # A Scene still being recalled goes with the turn.
            if game.stage in RECALLING:
                game = _regression(game, seat=seat)
            return replace(game, turn=seat)
        case f.TimeDrawn(time):
            assert game.turn is not None
            return replace(game, regressions=(*game.regressions, Regression(time, game.turn)), fallen=())
        case f.TruceSpent(seat, use):
            return replace(_paid(game, seat, 1, use), spent=(*game.spent, use))
        case f.LocationSeen():
            return _regression(game, looked=True)
        case f.Stated(statement):
            return _regression(game, attempts=(*game.regression.attempts, Attempt(statement)), standing=True)
        case f.Judged():
            verdicts = (*game.regression.attempts[-1].verdicts, fact)
            return _attempt(game, -1, verdicts=verdicts, poll=None, tally=None)
        case f.VoteCalled(detail, terms):
            return _attempt(game, -1, poll=Poll(detail, terms, {}), tally=None)
        case f.BallotCast(seat, aye):
            assert game.poll is not None
            return _attempt(game, -1, poll=replace(game.poll, ballots={**game.poll.ballots, seat: aye}))
        case f.VoteCounted():
            return _attempt(game, -1, tally=fact)
        case f.VoteCalledOff():
            return _attempt(game, -1, poll=None)
        case f.Unjudged(detail):
            verdicts = game.regression.attempts[-1].verdicts
            return _attempt(
                game, -1, verdicts=tuple(v for v in verdicts if (v.detail, v.by) != (detail, "velada"))
            )
        case f.Rejudged(time, number, verdicts):
            attempts = game.regressions[_place(game, time)].attempts
            judged = replace(attempts[number], verdicts=verdicts, poll=None, tally=None)
            return _regression(game, _place(game, time), attempts=_with(attempts, number, judged))
        case f.StatementAdded(time, statement):
            return _regression(game, _place(game, time), attempts=(Attempt(statement),))
        case f.StatementsWithdrawn(time, kept):
            return _withdraw(game, _place(game, time), kept)
        case f.Refunded(time, index, seat, truces):
            return _refund(_truces(game, seat, truces), _place(game, time), index)
        case f.Counted(time):
            return _attempt(game, _place(game, time), count=fact)
        case f.StatementErased():
            return _regression(game, standing=False)
        case f.Resolved(truces, advance):
            return _pay(game, -1, truces, truces - advance)
        case f.Reopened(truces, time):
            return _pay(game, _place(game, time) if time else -1, None, -truces)
        case f.Recounted(time, truces, change):
            return _pay(game, _place(game, time), truces, change)
        case f.RegressionNoted(time, note):
            return _regression(game, _place(game, time), note=note)
        case f.ThornTaken(card):
            return _regression(game, thorn=Thorn(card))
        case f.ThornStruck(victims, note):
            return _thorn(_caused(game, "thorn"), -1, struck=True, doomed=victims, note=note)
        case f.ThornCancelled(time):
            return _thorn(game, _place(game, time), activated=False, struck=True, doomed=())
        case f.ThornAdded(time, card):
            return _regression(game, _place(game, time), thorn=Thorn(card, struck=True, late=True))
        case f.ThornDropped(time):
            return _regression(game, _place(game, time), thorn=None)
        case f.Spared(time, seat):
            return _spare(game, _place(game, time), seat)
        case f.Killed(time, seat):
            return _kill_earlier(game, _place(game, time), seat)
        case f.DeedErased(index):
            return _erase(game, index)
        case f.AbilityReturned(seat):
            return _seat(game, seat, ability_used=False)
        case f.Saved(seat):
            return _settle_doom(game, seat, "saved")
        case f.Died(seat):
            game = replace(_settle_doom(game, seat, "killed"), fallen=(*game.fallen, seat))
            return _seat(game, seat, alive=False)
        case f.Left(seat):
            return _seat(game, seat, left=True)
        case f.Revived(seat):
            game = replace(game, fallen=tuple(other for other in game.fallen if other != seat))
            return _seat(game, seat, alive=True)
        case f.TrucesGiven(giver, receiver, count):
            return replace(_truces(_truces(game, giver, -count), receiver, count), given=game.given + count)
        case f.TrucesAdjusted(seat, change):
            cause = game.regression.cause if game.regressions else None
            return _paid(game, seat, -change, cause) if cause else _truces(game, seat, change)
        case f.AbilityUsed(seat):
            return _seat(_caused(game, fact), seat, ability_used=True)
        case f.Adjusted():
            return replace(_caused(game, None), adjustments=(*game.adjustments, fact))
        case f.Ended(result, score):
            return replace(game, result=result, score=score)
        case f.Titled(title):
            return replace(game, title=title)
        case f.EpilogueTold(text):
            return replace(game, epilogue=text)
        case f.Remarked(notes):
            return replace(game, notes=notes)
        case _:
            assert_never(fact)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _without(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return items[:index] + items[index + 1 :]


def _without_last(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return _without(items, len(items) - 1 - items[::-1].index(item))


def _seat(game: Game, seat: int, **changes: Any) -> Game:
    return replace(game, seats=_with(game.seats, seat, replace(game.seats[seat], **changes)))


def _put_back(game: Game, fact: f.CardPutBack) -> Game:
    assert game.deal is not None
    pile = "events" if fact.card.kind == "event" else "locations"
    changed: dict[str, Any] = {pile: _with(getattr(game.deal, pile), len(game.scenes), fact.spare)}
    deal = replace(game.deal, spares=_without_last(game.deal.spares, fact.spare), **changed)
    return replace(game, deal=deal, put_back=(*game.put_back, fact.card))


def _truces(game: Game, seat: int, change: int) -> Game:
    return _seat(game, seat, truces=game.seats[seat].truces + change)


def _regression(game: Game, index: int = -1, **changes: Any) -> Game:
    changed = replace(game.regressions[index], **changes)
    return replace(game, regressions=_with(game.regressions, index, changed))


def _place(game: Game, time: str) -> int:
    return [regression.time for regression in game.regressions].index(time)


def _attempt(game: Game, index: int, **changes: Any) -> Game:
    *earlier, last = game.regressions[index].attempts
    return _regression(game, index, attempts=(*earlier, replace(last, **changes)))


def _pay(game: Game, index: int, worth: int | None, change: int) -> Game:
    """Whatever its player has had beyond what the Scene is now worth is an advance."""
    was = game.regressions[index]
    advance = was.advance + (was.paid or 0) + change - (worth or 0)
    return _regression(_truces(game, was.seat, change), index, paid=worth, advance=advance)


def _thorn(game: Game, index: int, **changes: Any) -> Game:
    thorn = game.regressions[index].thorn
    assert thorn is not None
    return _regression(game, index, thorn=replace(thorn, **changes))


def _settle_doom(game: Game, seat: int, fate: str) -> Game:
    thorn = game.regression.thorn if game.regressions else None
    if thorn is None or seat not in thorn.doomed:
        return game
    doomed = tuple(other for other in thorn.doomed if other != seat)
    return _thorn(game, -1, doomed=doomed, **{fate: (*getattr(thorn, fate), seat)})


def _caused(game: Game, cause: Cause | None) -> Game:
    return _regression(game, cause=cause) if game.regressions else game


def _paid(game: Game, seat: int, truces: int, why: Cause) -> Game:
    payment = Payment(seat, truces, why, len(game.regression.attempts))
    return _regression(_truces(game, seat, -truces), payments=(*game.regression.payments, payment))


def _refund(game: Game, place: int, index: int) -> Game:
    was = game.regressions[place]
    why = was.payments[index].why
    if isinstance(why, str) and why != "thorn":
        game = replace(game, spent=_without_last(game.spent, why))
    return _regression(
        game, place, payments=_without(was.payments, index), looked=was.looked and why != "look"
    )


def _withdraw(game: Game, place: int, kept: int) -> Game:
    if not kept:
        return _regression(game, place, attempts=(), standing=False, looked=False, payments=())
    game = _regression(game, place, attempts=game.regressions[place].attempts[:kept], standing=True)
    return _attempt(game, place, poll=None)


def _spare(game: Game, place: int, seat: int) -> Game:
    fates = {fate: getattr(game.regressions[place].thorn, fate) for fate in ("doomed", "saved", "killed")}
    return _thorn(
        game, place, **{fate: tuple(s for s in seats if s != seat) for fate, seats in fates.items()}
    )


def _kill_earlier(game: Game, place: int, seat: int) -> Game:
    thorn, end = game.regressions[place].thorn, sum(at <= place for at, _ in game.course)
    assert thorn is not None
    game = replace(game, course=(*game.course[:end], (place, f.Died(seat)), *game.course[end:]))
    return _seat(_thorn(game, place, killed=(*thorn.killed, seat)), seat, alive=False)


def _erase(game: Game, index: int) -> Game:
    deed, game = game.course[index][1], replace(game, course=_without(game.course, index))
    match deed:
        case f.Died(seat) | f.Revived(seat):
            lives = [each for _, each in game.course if each in (f.Died(seat), f.Revived(seat))]
            alive = lives[-1:] != [f.Died(seat)]
            fallen = tuple(other for other in game.fallen if other != seat or not alive)
            return _seat(replace(game, fallen=fallen), seat, alive=alive)
        case f.TrucesGiven(count=count):
            return replace(game, given=game.given - count)
        case f.Adjusted():
            return replace(game, adjustments=_without_last(game.adjustments, deed))
    return game
