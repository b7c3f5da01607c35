"""What happened in a game of Spirit. These are stored under their names for ever: only add to them."""

from dataclasses import dataclass
from typing import Literal

Fate = Literal["beyond", "stays", "limbo"]


@dataclass(frozen=True)
class Opened:
    players: tuple[str, ...]
    lang: str
    spirit: int
    journey: str | None = None
    bonus: int = 0
    experience: str = ""


@dataclass(frozen=True)
class FloorGiven:
    medium: int


@dataclass(frozen=True)
class QuestionRefused:
    pass


@dataclass(frozen=True)
class Piles:
    """Requirements on Listening and on Forgetting. The bonus Ghost is not one of them."""

    fulfilled: int
    forgotten: int


@dataclass(frozen=True)
class ExchangeEnded:
    piles: Piles | None  # None: nobody counted


@dataclass(frozen=True)
class RevelationBegun:
    pass


@dataclass(frozen=True)
class Revealed:
    """The verdict and what it rests on. A later one corrects an earlier one."""

    right_card: bool
    piles: Piles | None  # None: the table gave only the cards left
    bonus: int
    listening: int
    level: int
    listened: bool
    won: bool
    fate: Fate | None  # None outside a Journey
    ghost: str = ""


@dataclass(frozen=True)
class LogEntry:
    """One Exchange, as it is retold afterwards."""

    medium: int | None = None
    question: str = ""
    answer: str = ""
    readings: tuple[str, ...] = ()  # by seat


@dataclass(frozen=True)
class SeanceLogged:
    entries: tuple[LogEntry, ...]


@dataclass(frozen=True)
class Remarked:
    notes: str


@dataclass(frozen=True)
class LevelDrawn:
    """The level that this game's win earned. With the box, what the table typed: a later one corrects it."""

    chapter: str = ""
    ghosts: int = 0
    experience: str = ""
    helpers: int = 0


@dataclass(frozen=True)
class LevelPutBack:
    pass


@dataclass(frozen=True)
class Abandoned:
    pass


Fact = (
    Opened
    | FloorGiven
    | QuestionRefused
    | ExchangeEnded
    | RevelationBegun
    | Revealed
    | SeanceLogged
    | Remarked
    | LevelDrawn
    | LevelPutBack
    | Abandoned
)
