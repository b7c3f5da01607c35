"""What can happen in a game. Facts are stored under their class and field names: never rename one."""

from dataclasses import dataclass
from typing import Literal

from engine.espinas.cards import Card
from engine.words import Reason

Mode = Literal["normal", "easy"]
Detail = Literal["location", "protagonist", "event"]
Judge = Literal["velada", "verifier", "vote", "table"]
Use = Literal["look", "retry", "save"]
Result = Literal["won", "lost", "abandoned"]


@dataclass(frozen=True)
class Deal:
    """The decks that Velada built, top card first."""

    locations: tuple[Card, ...]
    events: tuple[Card, ...]
    thorns: tuple[Card, ...]
    spares: tuple[Card, ...] = ()  # in order, for narrators who put a card back
    left_out: tuple[str, ...] = ()  # the themes that the group asked not to meet


@dataclass(frozen=True)
class Scene:
    narrator: int  # and so the protagonist
    location: Card
    event: Card
    note: str = ""
    flipped: tuple[str, ...] = ()  # the words of the note that the narrator added to its key, or removed
    complete: bool = False  # the Event was given in full, so if it lists no secondary terms it has none


@dataclass(frozen=True)
class Statement:
    """An empty Location or Event was said aloud."""

    protagonist: int
    location: str = ""
    event: str = ""
    line: str = ""  # if it was typed in one line, from which the Location and the Event were read

    @property
    def words(self) -> str:
        """All that was typed, as one line."""
        return self.line or ", ".join(filter(None, (self.location, self.event)))


@dataclass(frozen=True)
class Score:
    resolved: int
    thorns: int
    dead: int
    total: int | None  # only a game that someone survives has one


@dataclass(frozen=True)
class Opened:
    players: tuple[str, ...]
    characters: tuple[Card, ...]
    mode: Mode
    times: tuple[str, ...]
    lang: str
    deck: str = ""
    starter: bool = False
    deal: Deal | None = None


@dataclass(frozen=True)
class CharacterDescribed:
    seat: int
    card: Card


@dataclass(frozen=True)
class CardPutBack:
    """The narrator took a spare in place of this card, which leaves the game."""

    card: Card
    spare: Card


@dataclass(frozen=True)
class SceneTold:
    scene: Scene
    next_narrator: int | None = None


@dataclass(frozen=True)
class SceneCorrected:
    time: str
    scene: Scene


@dataclass(frozen=True)
class NarratorNamed:
    """A correction or a departure changed who narrates next."""

    seat: int | None


@dataclass(frozen=True)
class TurnPassed:
    seat: int


@dataclass(frozen=True)
class TimeDrawn:
    time: str


@dataclass(frozen=True)
class TruceSpent:
    seat: int
    use: Use


@dataclass(frozen=True)
class LocationSeen:
    pass


@dataclass(frozen=True)
class Stated:
    statement: Statement


@dataclass(frozen=True)
class Judged:
    detail: Detail | Literal["secondary"]
    right: bool | None  # None: the checker had a doubt
    by: Judge
    key: str = ""
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class Unjudged:
    """What Velada said of this detail is withdrawn. Only games from before `Rejudged` hold it."""

    detail: Detail | Literal["secondary"]


@dataclass(frozen=True)
class Rejudged:
    """A correction gave one statement these verdicts in place of all that it had."""

    time: str
    attempt: int
    verdicts: tuple[Judged, ...]


@dataclass(frozen=True)
class StatementAdded:
    """The Scene was entered as given up, though its player had recalled it."""

    time: str
    statement: Statement


@dataclass(frozen=True)
class StatementsWithdrawn:
    """Only the first `kept` remain, and the last of those stands. With none, the Scene is recalled afresh."""

    time: str
    kept: int


@dataclass(frozen=True)
class Refunded:
    """One of a regression's payments is taken back, and `seat` gains these Truces or loses them."""

    time: str
    payment: int
    seat: int
    truces: int


@dataclass(frozen=True)
class Counted:
    """The table's own count of what a Scene pays, and the hand icons that Velada knew of then."""

    time: str
    truces: int
    hands: int | None


@dataclass(frozen=True)
class VoteCalled:
    detail: Detail
    terms: tuple[str, ...] = ()  # of an Event: those in doubt, if Velada can tell


@dataclass(frozen=True)
class BallotCast:
    seat: int
    aye: bool


@dataclass(frozen=True)
class VoteCounted:
    """The facts before it carry the verdict."""

    detail: Detail
    ayes: int
    noes: int


@dataclass(frozen=True)
class VoteCalledOff:
    pass


@dataclass(frozen=True)
class StatementErased:
    pass


@dataclass(frozen=True)
class Resolved:
    truces: int
    advance: int = 0  # of those, how many this Scene had already paid and could not take back


@dataclass(frozen=True)
class Recounted:
    """A resolved Scene is worth another number of Truces, and its player gains or loses `change`."""

    time: str
    truces: int
    change: int


@dataclass(frozen=True)
class Reopened:
    """A contest took back a resolved Scene, and these Truces with it."""

    truces: int
    time: str = ""  # the latest regression, unless another is named


@dataclass(frozen=True)
class RegressionNoted:
    time: str
    note: str


@dataclass(frozen=True)
class ThornTaken:
    card: Card | None


@dataclass(frozen=True)
class ThornStruck:
    victims: tuple[int, ...]
    note: str = ""


@dataclass(frozen=True)
class ThornCancelled:
    time: str


@dataclass(frozen=True)
class ThornAdded:
    """A correction failed a Scene after play had gone on. Its Thorn has struck nobody."""

    time: str
    card: Card | None


@dataclass(frozen=True)
class ThornDropped:
    """The Thorn should never have been taken. The facts before it give back what it cost."""

    time: str


@dataclass(frozen=True)
class Spared:
    """That Thorn did not strike this Character after all."""

    time: str
    seat: int


@dataclass(frozen=True)
class Killed:
    """An earlier Thorn killed this Character, and the story tells it there."""

    time: str
    seat: int


@dataclass(frozen=True)
class DeedErased:
    """That entry of the game's course never happened. Other facts give back Truces and abilities."""

    index: int


@dataclass(frozen=True)
class AbilityReturned:
    seat: int


@dataclass(frozen=True)
class Saved:
    seat: int


@dataclass(frozen=True)
class Died:
    seat: int


@dataclass(frozen=True)
class Revived:
    seat: int


@dataclass(frozen=True)
class TrucesGiven:
    giver: int
    receiver: int
    count: int


@dataclass(frozen=True)
class TrucesAdjusted:
    seat: int
    change: int


@dataclass(frozen=True)
class AbilityUsed:
    """The facts beside it carry the effect. With none, the table's adjustments follow."""

    seat: int
    effect: str = ""
    others: tuple[int, ...] = ()  # whom it touched


@dataclass(frozen=True)
class Left:
    """The player went home."""

    seat: int


@dataclass(frozen=True)
class Adjusted:
    """The log's line for a table adjustment. The facts beside it carry the effect."""

    what: Literal["truces", "death", "revival", "turn", "thorn"]
    reason: str
    seat: int | None = None
    change: int = 0
    time: str = ""


@dataclass(frozen=True)
class Ended:
    result: Result
    score: Score


@dataclass(frozen=True)
class Titled:
    title: str


@dataclass(frozen=True)
class EpilogueTold:
    text: str


@dataclass(frozen=True)
class Remarked:
    notes: str


Fact = (
    Opened | CharacterDescribed | SceneTold | SceneCorrected | TurnPassed | TimeDrawn | TruceSpent
    | LocationSeen | Stated | Judged | StatementErased | Resolved | Reopened | ThornTaken | ThornStruck
    | ThornCancelled | Saved | Died | Revived | TrucesGiven | TrucesAdjusted | AbilityUsed | Adjusted
    | Ended | Titled | EpilogueTold | Remarked | NarratorNamed | Unjudged | Counted | Recounted
    | RegressionNoted | Left
    | VoteCalled | BallotCast | VoteCounted | VoteCalledOff
    | Rejudged | StatementAdded | StatementsWithdrawn | Refunded | ThornAdded | ThornDropped | Spared | Killed
    | DeedErased | AbilityReturned | CardPutBack
)  # fmt: skip

# What the story tells of the Characters, in the order that it happened.
Deed = AbilityUsed | Adjusted | Saved | Died | Revived | Left | TrucesGiven
