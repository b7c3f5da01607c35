"""Spending and sharing Truces, and the Characters' abilities."""

from engine.errors import VeladaError
from engine.espinas.cards import HECTOR, is_named
from engine.espinas.facts import AbilityUsed, Fact, TrucesGiven, TruceSpent, Use
from engine.espinas.state import Game

IN_THE_BOX = 30
MOST_AT_ONCE = 99  # no rule: it only stops a slip of the finger


def spend_truce(game: Game, seat: int, use: Use) -> TruceSpent:
    if game.living_seat(seat).truces < 1:
        raise VeladaError("no_truce", name=game.character_name(seat))
    return TruceSpent(seat, use)


def shares(game: Game, seat: int) -> bool:
    """The one sharing rule in the rulebook. The others are on the cards, and are the table's to keep."""
    return not is_named(game.seats[seat].character, HECTOR)


def give_truces(game: Game, giver: int, receiver: int, count: int = 1) -> list[Fact]:
    game.expect_open()
    held = game.living_seat(giver).truces
    game.living_seat(receiver)
    if giver == receiver:
        raise VeladaError("gift_to_self")
    if not shares(game, giver):
        raise VeladaError("hector_never_gives")
    if count < 1:
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    if count > held:
        raise VeladaError("too_few_truces", name=game.character_name(giver), n=held)
    return [TrucesGiven(giver, receiver, count)]


def use_ability(game: Game, seat: int) -> list[Fact]:
    game.expect_open()
    if game.seat(seat).ability_used:
        raise VeladaError("ability_used", name=game.character_name(seat))
    return [AbilityUsed(seat)]
