"""Whose turn it is, once a Thorn, a death or a departure has done its work."""

from engine.espinas.facts import Fact, StatementsWithdrawn, TurnPassed
from engine.espinas.replay import after
from engine.espinas.state import RECALLING, Game


def next_turn(game: Game) -> int:
    """Who follows the last regression, if no adjustment steps in."""
    for used in game.played:  # a contest may have reopened the regression since
        if used.effect == "take_turn" and used.seat in game.living:
            return used.seat
    seat, thorn = game.regression.seat, game.regression.thorn
    again = thorn and thorn.activated and thorn.card and thorn.card.effect == "again"
    return seat if again and seat in game.living else game.living_leftwards(seat)[0]


def with_aftermath(before: Game, facts: list[Fact]) -> list[Fact]:
    """The turn leaves a finished Thorn, and a player who is dead or gone. The next one recalls afresh."""
    game = after(before, facts)
    if game.turn is None or game.stage in ("thorn", "doom", "lost"):
        return facts
    # A turn that the table gave to someone else during the Thorn stays with them.
    if before.stage in ("thorn", "doom") and game.turn == game.regression.seat:
        return [*facts, TurnPassed(next_turn(game))]
    if game.turn in game.living:
        return facts
    begun = game.stage in RECALLING and (game.regression.attempts or game.regression.looked)
    withdrawn = [StatementsWithdrawn(game.regression.time, 0)] if begun else []
    return [*facts, *withdrawn, TurnPassed(game.living_leftwards(game.turn)[0])]
