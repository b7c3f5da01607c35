"""Spending Truces, and sharing them as each Character's card allows."""

from collections.abc import Callable

from engine.errors import VeladaError
from engine.espinas.cards import HECTOR, is_named
from engine.espinas.facts import Fact, TrucesGiven, TruceSpent, Use
from engine.espinas.state import Game

IN_THE_BOX = 30
MOST_AT_ONCE = 99  # no rule: it only stops a slip of the finger


def spend_truce(game: Game, seat: int, use: Use) -> TruceSpent:
    if game.living_seat(seat).truces < 1:
        raise VeladaError("no_truce", name=game.players[seat])
    return TruceSpent(seat, use)


def _to_recall(game: Game, _: int, receiver: int) -> bool:
    can_use = game.stage == "wrong" or (game.stage == "statement" and not game.regression.looked)
    return can_use and receiver == game.regression.seat


# Whether a giver may give to a receiver now.
_SHARING: dict[str, Callable[[Game, int, int], bool]] = {
    "anyone": lambda *_: True,
    "never": lambda *_: False,
    "to_save": lambda game, _, receiver: receiver in game.doomed,
    "to_recall": _to_recall,
    "neighbours": lambda game, giver, receiver: receiver in game.beside(giver),
    "to_empty": lambda game, _, receiver: not game.seats[receiver].truces,
}


def sharing_effect(game: Game, seat: int) -> str:
    """Héctor's is in the rulebook. A card that names none is the table's to keep."""
    card = game.seats[seat].character
    return "never" if is_named(card, HECTOR) else card.sharing_effect


def may_give(game: Game, giver: int, receiver: int) -> bool:
    return _SHARING[sharing_effect(game, giver) or "anyone"](game, giver, receiver)


def saviours(game: Game, victim: int) -> list[int]:
    """Who could pay for this life, the victim first."""
    able = (s for s in game.living if game.seats[s].truces and (s == victim or may_give(game, s, victim)))
    return sorted(able, key=lambda seat: seat != victim)


def give_truces(game: Game, giver: int, receiver: int, count: int = 1) -> list[Fact]:
    game.expect_open()
    held = game.living_seat(giver).truces
    game.living_seat(receiver)
    if giver == receiver:
        raise VeladaError("gift_to_self")
    if not may_give(game, giver, receiver):
        raise VeladaError(f"gives_{sharing_effect(game, giver)}", name=game.character_name(giver))
    if count < 1:
        raise VeladaError("truce_count", most=MOST_AT_ONCE)
    if count > held:
        raise VeladaError("too_few_truces", name=game.players[giver], n=held)
    return [TrucesGiven(giver, receiver, count)]
