"""A table at which to play Spirit through the engine."""

from random import Random

from db.games.spirit import shuffled
from engine.spirit import conscience, dealing, rules
from engine.spirit.counting import requirements_in_a_game
from engine.spirit.facts import Piles
from engine.spirit.playout import random_move
from engine.spirit.state import after, replay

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


def deal(seed=0, lang="en"):
    return shuffled(lang, Random(seed))


class Dealt(Table):
    def __init__(self, players=4, spirit=0, seed=0, **setup):
        super().__init__(players, spirit, deal=deal(seed), **setup)

    def ask(self, medium=1, which=0):
        if self.game.stage == "ghost":
            self.play(dealing.keep_ghost)
        return self.play(dealing.give_floor, medium).play(dealing.give_question, which)

    def answer(self, trace=None):
        return self.play(dealing.begin_answer).play(dealing.end_answer, trace)

    def exchange(self, forgetful=()):
        self.ask().answer()
        for seat in self.game.holders():
            self.play(conscience.decide, seat, seat not in forgetful)
        return self

    def choose(self, right=True):
        cards = self.play(dealing.lay_out, Random(0)).game.cards
        return self.play(dealing.choose_ghost, (cards.six.index(cards.ghost) + (not right)) % 6)


def playout(seed, dealt=True):
    """Each state of one random game, with the facts up to it."""
    rng = Random(seed)
    players = rng.randint(3, 6)
    setup = {"journey": "j", "bonus": rng.randrange(2)} | ({"seed": seed} if dealt else {})
    table = (Dealt if dealt else Table)(players, rng.randrange(players), **setup)
    game = table.game
    yield game, table.facts
    while move := random_move(game, rng):
        facts = move(game)
        table.facts += facts
        game = after(game, facts)
        yield game, table.facts


def revealed(right_card, listened, ghost="", bonus=0):
    """The verdict of a Journey game that met the conditions named."""
    count = Piles(requirements_in_a_game(4), 0) if listened else Piles(0, requirements_in_a_game(4))
    return Table(journey="j", bonus=bonus).reveal(right_card, count, 3, ghost).game.revelation
