"""Ended games for the archive's tests: played through storage, or brought in as results."""

from datetime import UTC, date, datetime
from functools import partial
from itertools import count

from db.games import log
from db.games.espinas import ESPINAS
from db.games.game_type import Results
from db.games.results import add_game, write_results
from db.sqlite.tables import GameRow, ResultRow
from engine.espinas import adjustments, ending, exploration, regression, thorns
from engine.espinas.replay import after, replay
from tests.db.steps import last_step
from tests.engine.espinas.night import (
    ANA,
    BRUNO,
    CHLOE,
    DOLL,
    INAKI,
    PLAYERS,
    PUNCH,
    ROOM,
    WINDOW,
    Night,
    opening,
)

DAY = date(2026, 3, 14)
AWKWARD = '**x** ![](y.png) <b>b</b> $x$ "q" O\'Neil & `c` :smile: %{x} 👻'
_ids = count()


class Kept(Night):
    """A night that remembers its steps, so that it can be stored in one transaction."""

    def __init__(self, count=4, mode="easy", **options):
        facts = opening(count, mode, **options)
        self.steps, self.game = [(log.OPEN, facts)], replay(facts)

    def do(self, move, *arguments, **options):
        facts = move(self.game, *arguments, **options)
        self.steps.append((ESPINAS.move_id(move), facts))
        self.game = after(self.game, facts)
        return self

    def win(self):
        return self.resolve_the_rest().do(ending.finish)

    def save(self, store, day=DAY):
        with store.write() as session:
            return log.record(
                session, ESPINAS, self.steps, now=datetime(*day.timetuple()[:3], 21, tzinfo=UTC)
            )


def eventful(note="Fog on the stairs"):
    """Easy: 5 Scenes resolved, 2 Thorns and 1 death make 35. Of 8 Truces, one is spent in each way."""
    night = Kept().do(exploration.tell_scene, ANA, location=WINDOW, event=DOLL, note=note)
    for narrator in (BRUNO, BRUNO, CHLOE, ANA, INAKI):
        night.do(exploration.tell_scene, narrator)
    night.do(exploration.tell_scene, BRUNO, location=ROOM, event=PUNCH)
    night.do(adjustments.adjust_truces, CHLOE, 3, "A lucky card")
    night.do(regression.name_time, "03:15").do(regression.look_at_location)  # Chloé
    night.do(regression.make_statement, BRUNO, location="Room 905", event="a wet towel").do(regression.retry)
    night.do(regression.make_statement, BRUNO, location="Room 905", event="rusted metal punch")
    night.do(regression.name_time, "01:00").do(thorns.take_thorn)  # Iñaki
    night.do(thorns.strike, [ANA, INAKI], "The ceiling came down")
    night.do(thorns.cancel_death, ANA, CHLOE).do(thorns.accept_death, INAKI)
    night.resolve(truces=2).resolve().fail()  # Ana 01:30, Bruno his own 02:00, Chloé her own 02:30
    return night.win()  # Ana her own 02:45, Bruno 03:00


def play(store, game, move, **values):
    return log.play(store, ESPINAS, game, last_step(store, game), partial(move, **values))


def result(store, score=None, *, kind="espinas", day=DAY, players=PLAYERS[:3], journey=None, **row):
    """A game with a result and no steps. One of Espinas is won if it has a score."""
    row.setdefault("result", "lost" if score is None else "won")
    row.setdefault("mode", "normal" if kind == "espinas" else "")
    game = GameRow(id=f"past-{next(_ids)}", kind=kind, origin="imported", day=day, journey_id=journey)
    with store.write() as session:
        add_game(session, game, players)
        write_results(session, game, Results(ResultRow(score=score, **row)))
    return game.id
