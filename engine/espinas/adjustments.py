"""Cards do things that the rulebook does not foresee, so the table can set the game straight."""

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.ballots import count_ballots, open_poll
from engine.espinas.exploration import pointed_at
from engine.espinas.facts import Fact
from engine.espinas.regression import verify
from engine.espinas.replay import after
from engine.espinas.state import Game
from engine.espinas.truces import MOST_AT_ONCE
from engine.espinas.turns import with_aftermath
from engine.text import LINE, clean

FEWEST_STAY = 2


def adjust_truces(game: Game, seat: int, change: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    held = game.living_seat(seat).truces
    if not 0 < abs(change) <= MOST_AT_ONCE:
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    if held + change < 0:
        raise VeladaError("too_few_truces", name=game.players[seat], n=held)
    return [f.Adjusted("truces", clean(reason, LINE), seat, change), f.TrucesAdjusted(seat, change)]


def kill(game: Game, seat: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    if game.stage == "exploration":
        raise VeladaError("no_death_yet")
    game.living_seat(seat)
    return with_aftermath(game, [f.Adjusted("death", clean(reason, LINE), seat), f.Died(seat)])


def revive(game: Game, seat: int, reason: str = "") -> list[Fact]:
    game.expect_open()
    if game.present_seat(seat).alive:
        raise VeladaError("is_alive", name=game.character_name(seat))
    return with_aftermath(game, [f.Adjusted("revival", clean(reason, LINE), seat), f.Revived(seat)])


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


def leave(game: Game, seat: int) -> list[Fact]:
    """A player goes home. A living Character leaves with them, and a dead one stays dead."""
    game.expect_open()
    game.present_seat(seat)
    if len(game.present) <= FEWEST_STAY:
        raise VeladaError("two_must_stay")
    if game.stage in ("thorn", "doom"):
        raise VeladaError("leave_after_thorn")
    facts: list[Fact] = []
    if game.stage == "reward" and game.regression.seat == seat:
        # Three yeses have resolved the Scene, and Truces are no use to a player who leaves.
        facts += verify(game, secondary=0)
    facts.append(f.Left(seat))
    if game.stage == "exploration" and game.scenes and game.next_narrator == seat:
        facts.append(f.NarratorNamed(pointed_at(after(game, facts), game.scenes[-1])))
    facts = with_aftermath(game, facts)
    return [*facts, *(count_ballots(after(game, facts)) if open_poll(game) else ())]
