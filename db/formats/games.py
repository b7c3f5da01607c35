"""What a play of each game holds in a file or a form, and how it is checked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from db.formats.columns import key
from db.formats.languages import spellings
from db.formats.record import Play
from engine.errors import VeladaError
from engine.espinas import reported as espinas
from engine.spirit import reported as spirit
from engine.spirit.facts import Piles
from engine.text import TITLE, clean

# Each value, with the words for it in all the languages.
RESULTS, MODES, FATES = (spellings(f"plays.{name}") for name in ("result", "mode", "fate"))


@dataclass(frozen=True)
class PlayFormat:
    columns: tuple[str, ...]  # the fields of `Play` that this game has, besides those of every game
    check: Callable[[Play], Play]  # fills in what follows from the counts, and refuses impossible ones
    bgg_id: int | None = None  # on BoardGameGeek
    other_titles: tuple[str, ...] = ()  # in lower case, without accents or spaces


def _check_espinas(play: Play) -> Play:
    mode: Literal["normal", "easy"] = "easy" if play.mode == "easy" else "normal"
    # Where a 0 cannot be true, it is how many people write "nothing to say".
    score = play.score if play.result == "won" else play.score or None
    dead = play.dead or None if play.result == "lost" else play.dead
    score = espinas.score_of(mode, len(play.players), play.result, score, play.resolved, play.thorns, dead)
    return replace(play, mode=mode, score=score, dead=dead)


def _check_spirit(play: Play) -> Play:
    play = replace(play, journey=" ".join(clean(play.journey, TITLE).split()))
    counts = {name: getattr(play, name) for name in ("fulfilled", "forgotten", "listening", "level")}
    spirit.check_counts(play.bonus, **counts)
    if play.result == "abandoned":
        return replace(play, fate="")  # its Ghost met none
    piles = (
        None if play.fulfilled is None or play.forgotten is None else Piles(play.fulfilled, play.forgotten)
    )
    listening = spirit.listening_of(play.listening, piles, play.bonus, bool(play.journey))
    fates = spirit.fates(play.result == "won", play.right_card, listening, play.level)
    if play.fate and play.fate not in fates:
        raise VeladaError("play_fate_disagrees")
    fate = min(fates) if play.journey and len(fates) == 1 else play.fate
    return replace(play, listening=listening, fate=fate)


PLAY_FORMATS = {
    "espinas": PlayFormat(
        ("mode", "score", "resolved", "thorns", "dead", "starter"), _check_espinas, 237415, ("epines",)
    ),
    "spirit": PlayFormat(
        ("journey", "fulfilled", "forgotten", "bonus", "listening", "level", "right_card", "fate"),
        _check_spirit,
    ),
}


def game_named(name: str) -> str | None:
    """Ours by their whole name, or with a year after it: Spirit Island is another game."""
    title = key(re.sub(r"\(\d{4}\)$", "", name))
    return next((game for game, its in PLAY_FORMATS.items() if title in (game, *its.other_titles)), None)


def has(game: str, column: str) -> bool:
    """For example, Espinas has a "score" and Spirit has none."""
    return column in PLAY_FORMATS[game].columns
