"""Cards do things that the rulebook does not foresee, so the table can set the game straight."""

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.facts import Fact
from engine.espinas.state import Game
from engine.espinas.thorns import with_aftermath
from engine.espinas.truces import MOST_AT_ONCE
from engine.text import LINE, clean


def adjust_truces(game: Game, seat: int, change: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    held = game.living_seat(seat).truces
    if not 0 < abs(change) <= MOST_AT_ONCE:
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    if held + change < 0:
        raise VeladaError("too_few_truces", name=game.character_name(seat), n=held)
    return [f.Adjusted("truces", clean(reason, LINE), seat, change), f.TrucesAdjusted(seat, change)]


def kill(game: Game, seat: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    if game.stage == "exploration":
        raise VeladaError("no_death_yet")
    game.living_seat(seat)
    return with_aftermath(game, [f.Adjusted("death", clean(reason, LINE), seat), f.Died(seat)])


def revive(game: Game, seat: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    if game.seat(seat).alive:
        raise VeladaError("is_alive", name=game.character_name(seat))
    return [f.Adjusted("revival", clean(reason, LINE), seat), f.Revived(seat)]


def give_turn(game: Game, seat: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    if game.stage == "exploration":
        raise VeladaError("not_now")
    game.living_seat(seat)
    return [f.Adjusted("turn", clean(reason, LINE), seat), f.TurnPassed(seat)]


def cancel_thorn(game: Game, time: str, reason: str = "") -> list[Fact]:
    """The Thorn did not activate: it costs no points, though its Scene keeps the skull."""
    game.expect_open()
    if not any(r.time == time and r.thorn and r.thorn.activated for r in game.regressions):
        raise VeladaError("no_thorn_there", time=time)
    return with_aftermath(game, [f.Adjusted("thorn", clean(reason, LINE), time=time), f.ThornCancelled(time)])
