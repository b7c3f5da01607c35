"""The three ways to move the Triangle in a dealt game."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from engine.errors import VeladaError
from engine.spirit import dealing, rules
from engine.spirit.facts import Fact, Way, WayChosen
from engine.spirit.state import Game
from engine.spirit.triangle import Trace

WAYS: tuple[Way, ...] = get_args(Way)


def choose_way(game: Game, way: Way) -> list[Fact]:
    """Even in the middle of an Answer, so that a flat battery stalls nobody."""
    rules.during(game, "exchanges", "revelation")
    if game.stage in (None, "count") or (way == game.way and game.way_chosen) or way not in WAYS:
        raise VeladaError("not_now")
    return [WayChosen(way)]


def carried(last: Game | None, players: int) -> Way:
    """A tablet serves the next game too, unless it has not rehearsed for so many fingers."""
    return "tablet" if last and last.way == "tablet" and players <= len(last.players) else "paper"


def fingers(game: Game) -> tuple[int, ...]:
    """The seats that move the Triangle on a screen now. At the Revelation the Spirit keeps off it."""
    if game.way == "paper" or game.stage not in ("answer", "choice"):
        return ()
    return game.present if game.stage == "choice" else tuple(sorted((game.spirit, *game.present)))


def ending(game: Game, trace: Trace) -> Callable[[Game], list[Fact]]:
    """The move that a lifted finger makes."""
    if game.stage == "choice":
        return partial(dealing.choose_ghost, place=trace.place, trace=trace)
    return partial(dealing.end_answer, trace=trace)
