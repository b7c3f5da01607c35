"""The Characters' abilities. An effect is a function that lists each way in which it can be played now."""

from collections.abc import Callable

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.state import Game
from engine.espinas.truces import saviours
from engine.espinas.turns import next_turn, with_aftermath

SACRIFICE_PAYS = 2

Ways = dict[int | None, list[Fact]]  # by the other Character chosen, if the ability names one


def ward(game: Game, seat: int) -> Ways:
    """Their own Thorn does not activate, as long as it has taken nothing yet."""
    thorn = game.regression.thorn if game.stage in ("thorn", "doom") else None
    if thorn is None or game.regression.seat != seat or thorn.killed or thorn.saved:
        return {}
    took_truces = thorn.struck and thorn.card and thorn.card.effect in ("drain", "strip")
    return {} if took_truces else {None: [f.ThornCancelled(game.regression.time)]}


def steal(game: Game, seat: int) -> Ways:
    lost = [
        f.TrucesAdjusted(other, -1) for other in game.living if other != seat and game.seats[other].truces
    ]
    return {None: [*lost, f.TrucesAdjusted(seat, len(lost))]} if lost else {}


def revive(game: Game, seat: int) -> Ways:
    """Someone who has died since the last Time was drawn. They get the turn if it had skipped them."""
    ways: Ways = {}
    for other in (other for other in game.fallen if other in game.present):
        facts: list[Fact] = [f.Revived(other), f.TrucesAdjusted(seat, -game.seats[seat].truces)]
        if game.stage == "draw" and game.regressions and game.turn == next_turn(game):
            facts.append(f.TurnPassed(next_turn(after(game, facts))))
        ways[other] = facts
    return ways


def sacrifice(game: Game, seat: int) -> Ways:
    """One who is doomed already has no life to offer."""
    others = () if seat in game.doomed else game.doomed
    return {
        other: [f.Saved(other), f.Died(seat), f.TrucesAdjusted(other, SACRIFICE_PAYS)] for other in others
    }


def take_turn(game: Game, seat: int) -> Ways:
    return {None: [f.TurnPassed(seat)]} if game.stage == "draw" and game.turn != seat else {}


def boon(game: Game, seat: int) -> Ways:
    others = (other for other in game.living if other != seat)
    return {other: [f.TrucesAdjusted(seat, 1), f.TrucesAdjusted(other, 1)] for other in others}


_EFFECTS: dict[str, Callable[[Game, int], Ways]] = {
    effect.__name__: effect for effect in (ward, steal, revive, sacrifice, take_turn, boon)
}


def ways(game: Game, seat: int) -> Ways:
    """Abilities belong to the regression. Once every Time has come up, only a life is worth one."""
    effect = game.seats[seat].character.effect
    idle = game.stage in ("exploration", "ended") or (game.stage == "finish" and effect != "revive")
    if idle or not effect or game.seats[seat].ability_used or seat not in game.living:
        return {}
    return _EFFECTS[effect](game, seat)


def play_ability(game: Game, seat: int, other: int | None = None) -> list[Fact]:
    _expect_unused(game, seat)
    facts = ways(game, seat).get(other)
    if facts is None:
        raise VeladaError("ability_not_now", name=game.character_name(seat))
    robbed = tuple(fact.seat for fact in facts if isinstance(fact, f.TrucesAdjusted) and fact.seat != seat)
    used = f.AbilityUsed(seat, game.seats[seat].character.effect, robbed if other is None else (other,))
    return with_aftermath(game, [used, *facts])


def use_ability(game: Game, seat: int) -> list[Fact]:
    """One that names no effect: the table carries it out."""
    _expect_unused(game, seat)
    return [f.AbilityUsed(seat)]


def could_save(game: Game) -> bool:
    """Whether a Truce or an ability could still spare one of the doomed."""

    def payable(game: Game) -> bool:
        return any(saviours(game, victim) for victim in game.doomed)

    def helps(seat: int) -> bool:
        held = game.seats[seat]
        if held.character.effect == "revive":  # unless she dies with them, she can act afterwards
            return not held.ability_used and seat in game.doomed and len(game.doomed) > 1
        outcomes = (after(game, facts) for facts in ways(game, seat).values())
        return any(outcome.doomed != game.doomed or payable(outcome) for outcome in outcomes)

    return payable(game) or any(helps(seat) for seat in game.living)


def _expect_unused(game: Game, seat: int) -> None:
    game.expect_open()
    if game.present_seat(seat).ability_used:
        raise VeladaError("ability_used", name=game.character_name(seat))
