"""What happened in a game of Spirit. These are stored under their names for ever: only add to them."""

from dataclasses import dataclass
from typing import Literal

from engine.spirit.cards import Ghost, Question
from engine.spirit.triangle import Trace

Fate = Literal["beyond", "stays", "limbo"]
Way = Literal["paper", "phones", "tablet"]  # of moving the Triangle


@dataclass(frozen=True)
class Deal:
    """The two piles as they were shuffled, top card first. The first Ghost is the Spirit's."""

    deck: str
    ghosts: tuple[Ghost, ...]
    questions: tuple[Question, ...]
    lookalikes: tuple[tuple[str, ...], ...] = ()  # in the harder deal, the groups of Ghosts, by id


@dataclass(frozen=True)
class Opened:
    players: tuple[str, ...]
    lang: str
    spirit: int
    journey: str | None = None
    bonus: int = 0
    experience: str = ""
    deal: Deal | None = None  # None: the table plays with the box


@dataclass(frozen=True)
class GhostRedrawn:
    order: tuple[str, ...]  # the ids of the Spirit's new Ghost, then of the pile


@dataclass(frozen=True)
class DecoysSetAside:
    """In the harder deal, so that none of them is drawn for its Requirement."""

    ghosts: tuple[str, ...]


@dataclass(frozen=True)
class GhostKept:
    pass


@dataclass(frozen=True)
class FloorGiven:
    medium: int


@dataclass(frozen=True)
class QuestionsDrawn:
    questions: tuple[str, ...]


@dataclass(frozen=True)
class QuestionGiven:
    question: str


@dataclass(frozen=True)
class QuestionRefused:
    pass


@dataclass(frozen=True)
class RequirementDealt:
    seat: int
    ghost: str


@dataclass(frozen=True)
class Readied:
    seat: int


@dataclass(frozen=True)
class WayChosen:
    way: Way


@dataclass(frozen=True)
class AnswerBegun:
    pass


@dataclass(frozen=True)
class AnswerEnded:
    trace: Trace | None = None  # None: it was spelt on paper


@dataclass(frozen=True)
class Decided:
    seat: int
    fulfilled: bool


@dataclass(frozen=True)
class Jotted:
    """What a Medium read, or the word that the Spirit meant."""

    seat: int
    exchange: int
    text: str


@dataclass(frozen=True)
class MediumLeft:
    medium: int
    played: int  # how many Exchanges they took part in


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
class GhostsLaid:
    ghosts: tuple[str, ...]


@dataclass(frozen=True)
class GhostChosen:
    ghost: str
    trace: Trace | None = None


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
class WrittenUp:
    """The table's title for the séance, and its own account of it."""

    title: str
    account: str


@dataclass(frozen=True)
class Remarked:
    notes: str


@dataclass(frozen=True)
class RumourStarted:
    """In that Exchange the Spirit will answer for this Ghost. It stays in the pile meanwhile."""

    ghost: str
    exchange: int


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
    | GhostRedrawn
    | DecoysSetAside
    | GhostKept
    | FloorGiven
    | QuestionsDrawn
    | QuestionGiven
    | QuestionRefused
    | RequirementDealt
    | Readied
    | WayChosen
    | AnswerBegun
    | AnswerEnded
    | Decided
    | Jotted
    | MediumLeft
    | ExchangeEnded
    | RevelationBegun
    | GhostsLaid
    | GhostChosen
    | Revealed
    | SeanceLogged
    | WrittenUp
    | Remarked
    | RumourStarted
    | LevelDrawn
    | LevelPutBack
    | Abandoned
)
