"""Plays that Velada did not see, as a file or a form reports them."""

import hashlib
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from db.formats.answers import Answers
from db.formats.games import PLAY_FORMATS
from db.formats.record import Play
from db.formats.sheets import Notes
from engine.errors import VeladaError
from engine.seats import seat_players
from engine.text import STORY, clean, name_key

DERIVED = "row-"  # begins the id of a play whose file gave it none

Source = Literal["sheet", "bgstats", "bgg", "hand"]
Reason = Literal[
    "other_game", "ignored", "players", "odd", "repeated", "unwanted", "deleted",
    "known", "changed", "lookalike", "doubtful", "asked",
]  # fmt: skip
# What was assumed, or left out, in reading a play.
Remark = Literal["mode_assumed", "zero_dropped", "loss_scored", "odd_score", "shortened"]


@dataclass(frozen=True)
class Found:
    """A play in a file."""

    place: str  # its row, or its number among an export's plays
    play: Play
    remarks: tuple[Remark, ...] = ()
    other_id: str = ""  # its id in another app
    as_won: Play | None = None  # if the file has it lost, but with a score that only a win could have


@dataclass(frozen=True)
class Skipped:
    place: str
    reason: Reason
    what: str  # enough to recognise it by
    cause: VeladaError | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Reading:
    """What a file holds."""

    source: Source
    found: list[Found] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    answers: Answers = field(default_factory=Answers, compare=False)


def checked(play: Play) -> Play:
    """The play, tidied and with what follows from its counts. Refuses one that cannot have happened."""
    own = PLAY_FORMATS[play.game]
    for column in (column for other in PLAY_FORMATS.values() for column in other.columns):
        # Sheets are often filled down with zeros, or with a yes for the starter deck.
        if column not in (*own.columns, "starter") and getattr(play, column) not in (None, "", 0):
            raise VeladaError("play_other_games_column", column=column, game=play.game.title())
    counts = {column: getattr(play, column) for column in own.columns}
    players, notes = seat_players(play.players), clean(play.notes, STORY)
    return own.check(Play(play.id, play.date, play.game, players, play.result, notes=notes, **counts))


def won_with(play: Play, score: int | None) -> Play | None:
    """The play as a win with that score, if there could be such a win."""
    with suppress(VeladaError):
        return None if score is None else checked(replace(play, result="won", score=score))
    return None


def identified(play: Play, equals: Counter[str]) -> Play:
    """With an id from its content, if it has none. `equals` counts a file's plays: two equal ones are two."""
    if play.id:
        return play
    equals[content := digest(play)] += 1
    return replace(play, id=f"{DERIVED}{content}-{equals[content]}")


def digest(play: Play) -> str:
    """Stored ids depend on this: changed, it would stop recognising the files already imported."""
    facts = [
        *(str(play.date), play.game, [name_key(name) for name in play.players], play.result),
        *(play.mode, play.score, play.resolved, play.thorns, play.dead),
        *(name_key(play.journey), play.fulfilled, play.forgotten, play.bonus, play.listening, play.level),
        *(play.right_card, play.fate, name_key(play.notes)),
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
