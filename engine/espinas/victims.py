"""Correcting whom a Thorn struck. A death that should not have been is erased, so it needs no revival."""

from collections.abc import Iterable

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.abilities import could_save
from engine.espinas.facts import Deed, Fact
from engine.espinas.mending import Mending
from engine.espinas.state import Game


def correctable(game: Game) -> list[str]:
    """The Times whose Thorn has struck."""
    thorns = ((regression.time, regression.thorn) for regression in game.regressions)
    return [time for time, thorn in thorns if thorn and thorn.struck and (thorn.activated or thorn.victims)]


def candidates(game: Game, time: str) -> list[int]:
    """Its victims, and each Character who has been alive ever since and is not about to die."""
    mend = Mending(game, time)
    assert mend.was.thorn
    revived = {deed.seat for at, deed in game.course if at >= mend.place and isinstance(deed, f.Revived)}
    return sorted({*mend.was.thorn.victims, *(set(game.living) - revived - set(game.doomed))})


def correct_victims(game: Game, time: str, victims: Iterable[int]) -> list[Fact]:
    """A new victim can still be saved only if no Time has been drawn since."""
    mend, struck = Mending(game, time), set(victims)
    if time not in correctable(game):
        raise VeladaError("no_thorn_there", time=time)
    for seat in struck - set(candidates(game, time)):
        game.seat(seat)
        raise VeladaError("cannot_be_victim", name=game.character_name(seat), time=time)
    assert mend.was.thorn
    old = set(mend.was.thorn.victims)
    for seat in sorted(old - struck):
        _spare(mend, seat)
    new, thorn = sorted(struck - old), mend.regression.thorn
    if not mend.latest:
        mend.add(*(f.Killed(time, seat) for seat in new))
    elif thorn and struck != old:
        mend.add(f.ThornStruck(tuple(sorted((*thorn.doomed, *new))), thorn.note))
        if not could_save(mend.game):
            mend.add(*(f.Died(seat) for seat in mend.game.doomed))
    return mend.finish()


def drop_thorn(mend: Mending) -> None:
    """The Thorn was never taken, so all that it cost is given back."""
    assert mend.regression.thorn
    for seat in mend.regression.thorn.victims:
        _spare(mend, seat)
    mend.refund(lambda payment: payment.why == "thorn")
    for index, (at, deed) in reversed(list(enumerate(mend.game.course))):
        warded = isinstance(deed, f.AbilityUsed) and (at, deed.effect) == (mend.place, "ward")
        cancelled = isinstance(deed, f.Adjusted) and (deed.what, deed.time) == ("thorn", mend.time)
        if warded or cancelled:
            _erase(mend, index)
    mend.add(f.ThornDropped(mend.time))


def _spare(mend: Mending, seat: int) -> None:
    thorn = mend.regression.thorn
    assert thorn
    if seat in thorn.saved:
        _erase_rescue(mend, seat)
    elif seat in thorn.killed:
        # The table may also have killed this Character by an adjustment.
        deaths = _places(mend, f.Died(seat))
        by_thorn = [index for index in deaths if not _is_adjusted_death(mend.game, index)]
        _erase_death(mend, (by_thorn or deaths)[-1], seat)
    mend.add(f.Spared(mend.time, seat))


def _erase_rescue(mend: Mending, seat: int) -> None:
    [index] = _places(mend, f.Saved(seat))
    payer, first = seat, index
    match mend.game.course[index - 1] if index else None:
        case (mend.place, f.AbilityUsed(user, "sacrifice")):
            _erase_death(mend, index + 1, user)
            first = index - 1
        case (mend.place, f.TrucesGiven(giver, receiver, 1)) if receiver == seat:
            payer, first = giver, index - 1
    mend.refund(lambda payment: (payment.why, payment.seat) == ("save", seat), to=payer)
    _erase(mend, *range(first, index + 1))


def _erase_death(mend: Mending, index: int, seat: int) -> None:
    """The revival that followed it goes too, with the ability or the adjustment that stands before that."""
    later = [at for at, (_, deed) in enumerate(mend.game.course) if at > index and deed == f.Revived(seat)]
    if later:
        _erase(mend, later[0] - 1, later[0])
    _erase(mend, *range(index - _is_adjusted_death(mend.game, index), index + 1))


def _erase(mend: Mending, *indexes: int) -> None:
    for index in sorted(indexes, reverse=True):
        if isinstance(deed := mend.game.course[index][1], f.AbilityUsed):
            _return_ability(mend, deed)
        mend.add(f.DeedErased(index))


def _return_ability(mend: Mending, used: f.AbilityUsed) -> None:
    """It stays used if the Truces that it paid are gone, or it could pay them a second time."""
    payments = [payment for payment in mend.regression.payments if payment.why == used]
    if all(mend.game.seats[payment.seat].truces + payment.truces >= 0 for payment in payments):
        mend.add(f.AbilityReturned(used.seat))
    mend.refund(lambda payment: payment.why == used)


def _places(mend: Mending, deed: Deed) -> list[int]:
    return [index for index, entry in enumerate(mend.game.course) if entry == (mend.place, deed)]


def _is_adjusted_death(game: Game, index: int) -> bool:
    before, died = game.course[index - 1][1], game.course[index][1]
    return isinstance(before, f.Adjusted) and before.what == "death" and died == f.Died(before.seat or 0)
