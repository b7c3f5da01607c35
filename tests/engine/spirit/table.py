"""A table at which to play Spirit through the engine."""

from engine.spirit import rules
from engine.spirit.counting import requirements_in_a_game
from engine.spirit.facts import Piles
from engine.spirit.state import replay

NAMES = ("Ana", "Bruno", "Chloé", "Iñaki", "Eve", "Farid")


class Table:
    def __init__(self, players=4, spirit=0, **setup):
        self.facts = rules.open_seance(NAMES[:players], spirit, **setup)

    @property
    def game(self):
        return replay(self.facts)

    def play(self, move, *args, **kwargs):
        self.facts += move(self.game, *args, **kwargs)
        return self

    def reveal(self, *args, **kwargs):
        return self.play(rules.begin_revelation).play(rules.reveal_ghost, *args, **kwargs)


def revealed(right_card, listened, ghost="", bonus=0):
    """The verdict of a Journey game that met the conditions named."""
    count = Piles(requirements_in_a_game(4), 0) if listened else Piles(0, requirements_in_a_game(4))
    return Table(journey="j", bonus=bonus).reveal(right_card, count, 3, ghost).game.revelation
