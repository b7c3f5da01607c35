"""Games of Spirit played through storage."""

from functools import partial

from db.games import journeys, log, spirit
from db.games.spirit import SPIRIT
from engine.spirit import rules
from engine.spirit.facts import Piles
from tests.db.steps import last_step

PLAYERS = ("Ana", "Bruno", "Chloé", "Iñaki")


def play(store, game, move, **values):
    return log.play(store, SPIRIT, game, last_step(store, game), partial(move, **values))


def undo(store, game):
    return log.undo(store, SPIRIT, game, last_step(store, game))


def begin(store, journey=None, seat=0):
    bonus = journeys.load(store, journey).journey.standing.bonus if journey else 0
    return spirit.start(store, PLAYERS, seat, journey=journey, bonus=bonus)


def seance(store, journey=None, right_card=True, level=3, ghost="", seat=0):
    """A whole game with a Listening value of 3, or 4 with the bonus."""
    game = begin(store, journey, seat)
    play(store, game, rules.begin_revelation)
    play(store, game, rules.reveal_ghost, right_card=right_card, count=Piles(6, 3), level=level, ghost=ghost)
    return game
