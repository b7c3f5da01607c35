"""Plays that Velada did not see, as a file or a form reports them."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal

from db.formats.record import Play
from db.formats.sheets import Notes
from engine.errors import VeladaError
from engine.espinas import reported as espinas
from engine.seats import seat_players
from engine.spirit import reported as spirit
from engine.spirit.facts import Piles
from engine.text import STORY, TITLE, clean, name_key

DERIVED = "row-"  # begins the id of a play whose file gave it none

ONLY_IN = {
    "espinas": ("mode", "score", "resolved", "thorns", "dead"),
    "spirit": ("journey", "fulfilled", "forgotten", "bonus", "listening", "level", "right_card", "fate"),
}

Source = Literal["sheet", "bgstats", "bgg", "hand"]
Reason = Literal[
    "other_game", "total", "ignored", "players", "odd", "repeated",
    "known", "changed", "lookalike", "doubtful",
]  # fmt: skip
# What was assumed, or left out, in reading a play.
Remark = Literal["mode_assumed", "zero_dropped", "zero_kept", "loss_scored", "odd_score", "shortened"]


@dataclass(frozen=True)
class Found:
    """A play in a file."""

    place: str  # its row, or its number among an export's plays
    play: Play
    remarks: tuple[Remark, ...] = ()
    other_id: str = ""  # its id in another app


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


def checked(play: Play) -> Play:
    """The play, tidied and with what follows from its counts. Refuses one that cannot have happened."""
    other = "spirit" if play.game == "espinas" else "espinas"
    for column in ONLY_IN[other]:
        if getattr(play, column) not in (None, "", 0):  # sheets are often filled down with zeros
            raise VeladaError("play_other_games_column", column=column, game=play.game.title())
    play = Play(
        id=play.id,
        date=play.date,
        game=play.game,
        players=seat_players(play.players),
        result=play.result,
        notes=clean(play.notes, STORY),
        starter=play.starter and play.game == "espinas",
        **{column: getattr(play, column) for column in ONLY_IN[play.game]},
    )
    return _espinas(play) if play.game == "espinas" else _spirit(play)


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


def _espinas(play: Play) -> Play:
    mode: Literal["normal", "easy"] = "easy" if play.mode == "easy" else "normal"
    # Where a 0 cannot be true, it is how many people write "nothing to say".
    score = play.score if play.result == "won" else play.score or None
    dead = play.dead or None if play.result == "lost" else play.dead
    score = espinas.score_of(mode, len(play.players), play.result, score, play.resolved, play.thorns, dead)
    return replace(play, mode=mode, score=score, dead=dead)


def _spirit(play: Play) -> Play:
    play = replace(play, journey=" ".join(clean(play.journey, TITLE).split()))
    spirit.check_counts(
        play.bonus,
        fulfilled=play.fulfilled,
        forgotten=play.forgotten,
        listening=play.listening,
        level=play.level,
    )
    if play.result == "abandoned":
        return replace(play, fate="")  # its Ghost met none
    piles = (
        None if play.fulfilled is None or play.forgotten is None else Piles(play.fulfilled, play.forgotten)
    )
    listening = spirit.listening_of(play.listening, piles, play.bonus, bool(play.journey))
    fates = spirit.fates(play.result == "won", play.right_card, listening, play.level)
    if play.fate and play.fate not in fates:
        raise VeladaError("play_fate_disagrees")
    return replace(
        play, listening=listening, fate=min(fates) if play.journey and len(fates) == 1 else play.fate
    )
