"""What the Characters of Espinas did and suffered, in the order that it happened."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dashboard.shell.i18n import listed, t
from dashboard.stories.tale import dotted
from dashboard.stories.wording import say
from engine.espinas import facts as f
from engine.espinas.state import Game


@dataclass(frozen=True)
class Beat:
    """One sentence. It may stand for several facts."""

    what: str  # under `tale.deed` in the catalogues
    seat: int | None = None
    others: tuple[int, ...] = ()
    count: int = 1  # of Truces
    time: str = ""
    reasons: tuple[str, ...] = ()


def told(game: Game, at: int) -> Iterator[str]:
    """What was done during that regression and before the next. Before the first, `at` is -1."""
    for beat in beats(game, at):
        sentence = say(
            f"tale.deed.{beat.what}",
            name="" if beat.seat is None else game.character_name(beat.seat),
            names=listed(game.character_name(seat) for seat in beat.others),
            time=beat.time,
            n=beat.count,
        )
        reason = dotted(*beat.reasons)
        yield t("tale.deed.because", said=sentence.removesuffix("."), words=reason) if reason else sentence


def fates(game: Game) -> list[str]:
    """By seat, in a few words. A Character can die twice, and the last death is the one that lasted."""
    deaths: dict[int, str] = {}
    for at, regression in enumerate(game.regressions):
        for beat in beats(game, at):
            if beat.what == "killed":
                deaths |= dict.fromkeys(beat.others, say("tale.reckoning.thorn", time=regression.time))
            elif beat.what == "sacrifice" and beat.seat is not None:
                deaths[beat.seat] = t("tale.reckoning.sacrifice", other=game.character_name(beat.others[0]))
            elif beat.what == "death" and beat.seat is not None:
                deaths[beat.seat] = t("tale.reckoning.died")
    living = t("tale.reckoning.survived") if game.result == "won" else ""
    return [
        (t("tale.reckoning.left") if seat.left else living)
        if seat.alive
        else deaths.get(at, t("tale.reckoning.died"))
        for at, seat in enumerate(game.seats)
    ]


def beats(game: Game, at: int) -> list[Beat]:
    found: list[Beat] = []
    for beat in _with_sacrifices(_without_slips(list(_read(game, at)))):
        last = found[-1] if found else Beat("")
        if beat.what == last.what == "killed":
            found[-1] = replace(last, others=(*last.others, *beat.others))
        elif beat.what == "gift" and replace(last, count=beat.count) == beat:
            found[-1] = replace(last, count=last.count + beat.count)
        else:
            found.append(beat)
    return found


def _read(game: Game, at: int) -> Iterator[Beat]:
    facts = [fact for place, fact in game.course if place == at]
    while facts:
        match facts:
            case [f.AbilityUsed(seat, "sacrifice", others), f.Saved(), f.Died(), *facts]:
                yield Beat("sacrifice", seat, others)
            case [f.AbilityUsed(seat, "revive", others), f.Revived(), *facts]:
                yield Beat("revive", seat, others)
            case [f.AbilityUsed(seat, effect, others), *facts]:
                yield Beat(effect or "ability", seat, others)
            case [f.Adjusted("death" | "revival" as what, reason, seat), f.Died() | f.Revived(), *facts]:
                yield Beat(what, seat, reasons=(reason,))
            case [f.Adjusted(what, reason, seat, change, time), *facts]:
                if reason or what == "thorn":  # without one it is only the table keeping its accounts
                    yield Beat("truces_lost" if change < 0 else what, seat, (), abs(change), time, (reason,))
            case [f.TrucesGiven(giver, receiver, 1), f.Saved(seat), *rest] if seat == receiver:
                facts = rest
                yield Beat("rescued", giver, (receiver,))
            case [f.TrucesGiven(giver, receiver, count), *facts]:
                yield Beat("gift", giver, (receiver,), count)
            case [f.Saved(seat), *facts]:
                yield Beat("saved", seat)
            case [f.Died(seat), *facts]:
                yield Beat("killed", others=(seat,))
            case [f.Left(seat), *facts]:
                if game.seats[seat].alive:  # a dead Character stays, whatever its player does
                    yield Beat("left", seat)
            case [_, *facts]:
                pass


def _without_slips(found: list[Beat]) -> list[Beat]:
    """A death that the table took back in the same turn, with no ability and no reason, was a slip."""
    if any(beat.what == "ability" for beat in found):
        return found
    kept: list[Beat] = []
    misaimed = False
    for beat in found:
        if beat.what == "revival" and not any(beat.reasons) and beat.seat is not None:
            deaths = (Beat("killed", others=(beat.seat,)), replace(beat, what="death"))
            if slip := next((each for each in reversed(kept) if each in deaths), None):
                kept.remove(slip)
                misaimed |= slip.what == "killed"
                continue
        kept.append(beat)
    # Whoever the table killed instead was the Thorn's real victim.
    return [
        Beat("killed", others=(beat.seat,))
        if misaimed and beat.what == "death" and beat.seat is not None and not any(beat.reasons)
        else beat
        for beat in kept
    ]


def _with_sacrifices(found: list[Beat]) -> list[Beat]:
    """With a card that Velada cannot read, the table enters a sacrifice as a revival and a death."""
    for killing in (beat for beat in found if beat.what == "killed"):
        later = found[found.index(killing) :]
        revival = next((b for b in later if b.what == "revival" and (b.seat,) == killing.others), None)
        death = next((b for b in found if b.what == "death" and (b.seat,) != killing.others), None)
        if revival and death:
            reasons = tuple(dict.fromkeys((*death.reasons, *revival.reasons)))
            sacrifice = Beat("sacrifice", death.seat, killing.others, reasons=reasons)
            rest = (beat for beat in found if beat not in (revival, death, Beat("ability", death.seat)))
            return [sacrifice if beat is killing else beat for beat in rest]
    return found
