"""A game of Spirit, as its facts leave it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal, assert_never

from engine.spirit import facts as f
from engine.spirit.facts import Fact, LogEntry, Piles, Revealed

Phase = Literal["exchanges", "revelation", "ended"]
Result = Literal["won", "lost", "abandoned"]


@dataclass(frozen=True)
class Exchange:
    medium: int | None = None
    refused: bool = False
    piles: Piles | None = None


@dataclass(frozen=True)
class Game:
    players: tuple[str, ...]
    lang: str
    spirit: int
    journey: str | None
    bonus: int
    experience: str
    phase: Phase = "exchanges"
    past: tuple[Exchange, ...] = ()
    current: Exchange = Exchange()
    revelation: Revealed | None = None
    log: tuple[LogEntry, ...] = ()
    notes: str = ""
    level_drawn: f.LevelDrawn | None = None

    @property
    def result(self) -> Result | None:
        if self.revelation:
            return "won" if self.revelation.won else "lost"
        return "abandoned" if self.phase == "ended" else None

    @property
    def moment(self) -> tuple[object, ...]:
        """Changes whenever the table is asked for something else."""
        return self.phase, len(self.past)

    @property
    def mediums(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat != self.spirit)

    @property
    def refused(self) -> bool:
        return any(exchange.refused for exchange in (*self.past, self.current))


def _apply(game: Game, fact: Fact) -> Game:
    match fact:
        case f.Opened():
            raise ValueError("A game opens only once")
        case f.FloorGiven(medium):
            return replace(game, current=replace(game.current, medium=medium))
        case f.QuestionRefused():
            return replace(game, current=replace(game.current, refused=True))
        case f.ExchangeEnded(piles):
            return replace(game, past=(*game.past, replace(game.current, piles=piles)), current=Exchange())
        case f.RevelationBegun():
            return replace(game, phase="revelation")
        case f.Revealed():
            return replace(game, phase="ended", revelation=fact, bonus=fact.bonus)
        case f.SeanceLogged(entries):
            return replace(game, log=entries)
        case f.Remarked(notes):
            return replace(game, notes=notes)
        case f.LevelDrawn():
            return replace(game, level_drawn=fact)
        case f.LevelPutBack():
            return replace(game, level_drawn=None)
        case f.Abandoned():
            return replace(game, phase="ended")
        case _:
            assert_never(fact)


def replay(facts: Iterable[Fact]) -> Game:
    first, *rest = facts
    if not isinstance(first, f.Opened):
        raise ValueError("A game begins with Opened")
    game = Game(first.players, first.lang, first.spirit, first.journey, first.bonus, first.experience)
    return after(game, rest)


def after(game: Game, facts: Iterable[Fact]) -> Game:
    return reduce(_apply, facts, game)
