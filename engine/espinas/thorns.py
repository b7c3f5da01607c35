"""A failed Scene: the Thorn, whom it would kill, and who is saved."""

from collections.abc import Iterable

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.ending import score
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.state import Game, Thorn
from engine.espinas.truces import give_truces, shares, spend_truce
from engine.text import LINE, clean


def take_thorn(game: Game) -> list[Fact]:
    """Accept the Thorn, after a wrong statement or in place of one."""
    game.expect("statement", "wrong")
    taken = sum(regression.thorn is not None for regression in game.regressions)
    return [f.ThornTaken(game.deal.thorns[taken] if game.deal else None)]


def likely_victims(game: Game) -> tuple[int, ...]:
    """Whom a dealt Thorn points at. It only preselects."""
    card, seat = open_thorn(game).card, game.regression.seat
    others = [other for other in game.living_leftwards(seat) if other != seat]
    own = [seat] if seat in game.living else []
    # With nobody left beside them, a Thorn aimed at a neighbour finds whoever drew it.
    aims = {"self": own, "left": others[:1] or own, "right": others[-1:] or own}
    return tuple(aims.get(card.who, ()) if card else ())


def strike(game: Game, victims: Iterable[int], note: str = "") -> list[Fact]:
    """The table says whom the Thorn would kill: nobody, one or several."""
    game.expect("thorn")
    doomed = tuple(sorted(set(victims)))
    for seat in doomed:
        game.living_seat(seat)
    facts: list[Fact] = [f.ThornStruck(doomed, clean(note, LINE))]
    if not any(saviours(game, seat) for seat in doomed):
        facts += [f.Died(seat) for seat in doomed]  # nothing to ask the table
    return with_aftermath(game, facts)


def saviours(game: Game, victim: int) -> list[int]:
    """Who could pay for this life, the victim first."""
    able = (
        seat for seat in game.living if game.seats[seat].truces and (seat == victim or shares(game, seat))
    )
    return sorted(able, key=lambda seat: seat != victim)


def cancel_death(game: Game, victim: int, payer: int) -> list[Fact]:
    """Spend a Truce on a life. Paying for someone else's is a gift."""
    _expect_doomed(game, victim)
    gift = give_truces(game, payer, victim) if payer != victim else []
    return with_aftermath(game, [*gift, spend_truce(after(game, gift), victim, "save"), f.Saved(victim)])


def accept_death(game: Game, victim: int) -> list[Fact]:
    _expect_doomed(game, victim)
    return with_aftermath(game, [f.Died(victim)])


def with_aftermath(before: Game, facts: list[Fact]) -> list[Fact]:
    """The last death loses the game. Otherwise the turn leaves a finished Thorn, or a dead player."""
    game = after(before, facts)
    if not game.living:
        return [*facts, f.Ended("lost", score(game, survived=False))]
    if game.turn is None or game.stage in ("thorn", "doom"):
        return facts
    if before.stage in ("thorn", "doom") or game.turn not in game.living:
        # A turn that the table gave to someone else during the Thorn stays with them.
        handed_on = game.turn in game.living and game.turn != game.regression.seat
        return facts if handed_on else [*facts, f.TurnPassed(game.living_leftwards(game.turn)[0])]
    return facts


def open_thorn(game: Game) -> Thorn:
    game.expect("thorn", "doom")
    assert game.regression.thorn is not None
    return game.regression.thorn


def _expect_doomed(game: Game, seat: int) -> None:
    game.seat(seat)
    if seat not in open_thorn(game).doomed:
        raise VeladaError("not_doomed", name=game.character_name(seat))
