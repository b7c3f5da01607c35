"""A table for tests: Ana is Nieves, Bruno is Héctor, and the others' Characters were never typed."""

from contextlib import contextmanager
from random import Random

import pytest

from engine.errors import VeladaError
from engine.espinas import adjustments, exploration, regression, thorns
from engine.espinas.cards import Card
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game
from engine.espinas.view import view

PLAYERS = ("Ana", "Bruno", "Chloé", "Iñaki", "Maya", "Théo")
ANA, BRUNO, CHLOE, INAKI = range(4)
CAST = (Card("character", title="Nieves"), Card("character", title="Héctor"), *[Card("character")] * 4)
WINDOW, ROOM = Card("location", title="Window"), Card("location", title="Room 905")
DOLL = Card("event", key_terms=("doll", "hanging from a wire"), secondary_terms=("broken", "burnt"), hands=1)
PUNCH = Card("event", key_terms=("metal punch",), secondary_terms=("rusted", "old hammer"), hands=2)


@contextmanager
def refused(key):
    with pytest.raises(VeladaError) as caught:
        yield
    assert caught.value.key == key


def opening(count=4, mode="normal", **options):
    options = {"rng": Random(0), "characters": CAST[:count], **options}
    return open_game(PLAYERS[:count], mode=mode, **options)


class Night:
    def __init__(self, count=4, mode="normal", **options):
        self.game = replay(opening(count, mode, **options))

    def do(self, move, *arguments, **options):
        self.game = after(self.game, move(self.game, *arguments, **options))
        return self

    def explore(self, last=BRUNO):
        """The rulebook's two Scenes first and last, and Ana's untyped ones between. Chloé then begins."""
        self.do(exploration.tell_scene, ANA, location=WINDOW, event=DOLL, note="Fog")
        while len(self.game.scenes) < len(self.game.times) - 1:
            self.do(exploration.tell_scene, ANA)
        return self.do(exploration.tell_scene, last, location=ROOM, event=PUNCH)

    def state(self, time, protagonist, location="", event="", **options):
        self.do(regression.name_time, time)
        return self.do(regression.make_statement, protagonist, location=location, event=event, **options)

    def resolve(self, truces=0):
        time = self.game.undrawn[0]
        self.state(time, self.game.scene(time).narrator)
        return self.do(regression.verify, location=True, event=True, truces=truces)

    def resolve_the_rest(self):
        while self.game.undrawn:
            self.resolve()
        return self

    def fail(self, *victims):
        return (
            self.do(regression.name_time, self.game.undrawn[0])
            .do(thorns.take_thorn)
            .do(thorns.strike, victims)
        )

    def grant(self, seat, truces):
        return self.do(adjustments.adjust_truces, seat, truces)

    @property
    def view(self):
        return view(self.game)

    @property
    def truces(self):
        return [seat.truces for seat in self.game.seats]

    @property
    def answers(self):
        return list(self.view.current.answers.values())
