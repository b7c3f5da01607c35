"""A season that is hard to typeset: markup for names, endless words, other scripts and the longest texts."""

from datetime import date

from db.archive import players
from db.games import journeys
from engine.espinas import afterword
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from tests.db import seances
from tests.db.evenings import Kept, eventful, result
from tests.engine.espinas.night import PLAYERS

NAMES = ('#panic("x") *b* $y$', "W" * 20, "Щука Ωμέγα", "محمد عبد الله", "山田花子 👻", "]) <a> @b // `c` \\")
MARKUP = '#import "@preview/x:1.0.0" = -- ~ _i_ https://example.org'


def awkward(store):
    eventful(MARKUP).do(afterword.tell_epilogue, "Z" * 600, "W" * 80).save(store)
    long = Kept(6, "normal").explore().fail(2, 3).win()
    long.do(afterword.write_up, 0, notes={"01:00": "Interminablemente " * 27, "01:15": "a\n" * 200})
    long.do(afterword.tell_epilogue, "Nobody slept. " * 280, NAMES[0]).save(store)
    journey = journeys.create(store, "M" * 80)
    seance = seances.seance(store, journey, ghost="Q" * 80)
    seances.play(store, seance, rules.log_seance, entries=[LogEntry(1, "夜" * 300, "M" * 80)] * 3)
    for day in range(1, 5):
        result(store, 10 * day, day=date(2025, 1, day), title=NAMES[5] * (day % 2), notes=MARKUP)
    for name, new_name in zip(PLAYERS, NAMES, strict=True):
        players.rename(store, name, new_name)
