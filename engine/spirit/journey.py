"""The Initiatic Journey, derived from where it started, its games' endings and the levels drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from engine.errors import VeladaError
from engine.seats import FEWEST
from engine.spirit import counting
from engine.spirit.facts import Fate, Revealed
from engine.text import TITLE, clean, fold

GHOSTS_IN_THE_BOX = 32


@dataclass(frozen=True)
class Start:
    """Where the box stood when the group brought it to Velada. The default is a new box."""

    level: int = 0
    beyond: int = 0
    limbo: int = 0
    added: int = 0
    bonus: int = 0
    bonus_ghost: str = ""

    @property
    def is_new_box(self) -> bool:
        return self == Start()


@dataclass(frozen=True)
class Ending:
    """A game that reached its verdict. Abandoned and unfinished games leave a Journey as it was."""

    game: str
    fate: Fate
    ghost: str = ""
    # A play brought in from a spreadsheet may lack these.
    right_card: bool | None = None
    listening: int | None = None
    level: int | None = None
    bonus: int | None = None  # what it was really played with
    card: str = ""  # the Ghost's id, when Velada dealt it


@dataclass(frozen=True)
class Level:
    """What the table drew from Between-Worlds. It outlives the win that earned it."""

    game: str | None  # None once that game is deleted
    chapter: str = ""
    ghosts: int = 0
    experience: str = ""
    helpers: int = 0
    id: int | None = None  # None until it is stored


@dataclass(frozen=True)
class Standing:
    level: int
    added: int
    pile: int  # below zero when the table has drawn Ghosts that it did not record
    bonus: int
    beyond: int
    limbo: int
    bonus_ghost: str = ""
    bonus_card: str = ""


@dataclass(frozen=True)
class Stage:
    """A game of the Journey, and where it left things, with the level that it drew."""

    number: int
    ending: Ending
    standing: Standing


@dataclass(frozen=True)
class Drawing:
    """A level in its place along the path, and where it left things."""

    level: Level
    after: int  # the number of the game before it, or 0
    standing: Standing

    @property
    def number(self) -> int:
        return self.standing.level


@dataclass(frozen=True)
class Journey:
    start: Standing
    standing: Standing
    stages: tuple[Stage, ...]
    drawings: tuple[Drawing, ...]
    gone: Mapping[str, Fate]  # the Ghosts in the Beyond and in Limbo that are known by id, as they went
    last_level: int | None  # only the box knows its own

    @property
    def levels(self) -> tuple[tuple[int, Level], ...]:
        return tuple((drawing.number, drawing.level) for drawing in self.drawings)

    @property
    def owed(self) -> tuple[Stage, ...]:
        """The wins whose level is not recorded yet."""
        drawn = {level.game for _, level in self.levels}
        wins = tuple(s for s in self.stages if s.ending.fate == "beyond" and s.ending.game not in drawn)
        return () if self.is_told else wins

    @property
    def is_told(self) -> bool:
        return self.standing.level == self.last_level

    @property
    def is_spent(self) -> bool:
        """Not even the smallest table can play, and no level is coming to fill the pile."""
        return self.is_short_for(FEWEST) and not self.owed

    @property
    def experiences(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(level.experience for _, level in self.levels if level.experience))

    def owes(self, game: str | None) -> bool:
        return any(stage.ending.game == game for stage in self.owed)

    def stage(self, game: str) -> Stage | None:
        return next((stage for stage in self.stages if stage.ending.game == game), None)

    def drawing(self, game: str) -> Drawing | None:
        return next((drawing for drawing in self.drawings if drawing.level.game == game), None)

    def stretch(self, after: int, last: int) -> "Journey":
        """Only the games after the one of that number, up to `last`. For charts."""
        start = self.stages[after - 1].standing if after else self.start
        drawings = tuple(drawing for drawing in self.drawings if after <= drawing.after <= last)
        return replace(self, start=start, stages=self.stages[after:last], drawings=drawings)

    def is_short_for(self, players: int) -> bool:
        return self.standing.pile < counting.ghosts_needed(players)

    def whereabouts(self, ghost: str, game: str) -> Fate | None:
        """Why a Ghost of this nickname could not be the Spirit's card in `game`, if it could not."""
        if not fold(ghost):
            return None
        before = self.start
        for stage in self.stages:
            if stage.ending.game == game:
                break
            before = stage.standing
            if stage.ending.fate != "stays" and fold(stage.ending.ghost) == fold(ghost):
                return stage.ending.fate
        return "stays" if fold(before.bonus_ghost) == fold(ghost) else None


def tidy_start(start: Start) -> Start:
    counting.check_cards(start.level, start.beyond, start.limbo, start.added)
    counting.check_bonus(start.bonus)
    if _opening(start).pile < 0:
        placed = start.beyond + start.limbo + start.bonus
        raise VeladaError("journey_too_many_ghosts", placed=placed, ghosts=GHOSTS_IN_THE_BOX + start.added)
    return replace(start, bonus_ghost=clean(start.bonus_ghost, TITLE) if start.bonus else "")


def ending_of(game: str, verdict: Revealed) -> Ending:
    assert verdict.fate, "only a game within a Journey has a fate"
    return Ending(
        game, verdict.fate, verdict.ghost, verdict.right_card, verdict.listening, verdict.level, verdict.bonus
    )


def derive(start: Start, history: Iterable[Ending | Level], last_level: int | None = None) -> Journey:
    """`history` is in the order played, each level after the game that drew it."""
    standing = opening = _opening(start)
    stages: list[Stage] = []
    drawings: list[Drawing] = []
    gone: dict[str, Fate] = {}
    for entry in history:
        if isinstance(entry, Ending):
            # A correction can send away a Ghost that a later game really drew. That game has the last word.
            standing = _after_game(_returned(standing, gone.pop(entry.card, None)), entry)
            if entry.card and entry.fate != "stays":
                gone[entry.card] = entry.fate
            stages.append(Stage(len(stages) + 1, entry, standing))
        else:
            standing = _after_level(standing, entry)
            drawings.append(Drawing(entry, len(stages), standing))
            if stages and stages[-1].ending.game == entry.game:
                stages[-1] = replace(stages[-1], standing=standing)
    return Journey(opening, standing, tuple(stages), tuple(drawings), gone, last_level)


def _opening(start: Start) -> Standing:
    pile = GHOSTS_IN_THE_BOX + start.added - start.beyond - start.limbo - start.bonus
    return Standing(start.level, start.added, pile, start.bonus, start.beyond, start.limbo, start.bonus_ghost)


def _returned(before: Standing, was: Fate | None) -> Standing:
    beyond, limbo = int(was == "beyond"), int(was == "limbo")
    return replace(
        before, pile=before.pile + beyond + limbo, beyond=before.beyond - beyond, limbo=before.limbo - limbo
    )


def _after_game(before: Standing, ending: Ending) -> Standing:
    # The bonus Ghost has served its one game and goes back, and the Spirit's card leaves the pile.
    after = replace(before, pile=before.pile + before.bonus - 1, bonus=0, bonus_ghost="", bonus_card="")
    if ending.fate == "beyond":
        return replace(after, beyond=after.beyond + 1)
    if ending.fate == "limbo":
        return replace(after, limbo=after.limbo + 1)
    return replace(after, bonus=1, bonus_ghost=ending.ghost, bonus_card=ending.card)


def _after_level(before: Standing, level: Level) -> Standing:
    return replace(
        before, level=before.level + 1, added=before.added + level.ghosts, pile=before.pile + level.ghosts
    )
