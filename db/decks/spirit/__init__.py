"""Spirit's unofficial cards, and the story of its built-in Journey. Games store the ids, so none changes.

A Journey stores how many Ghosts it began with, so a new one goes after the others of its level.
"""

import csv
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from engine.spirit.cards import Ghost, Question
from engine.text import LANGUAGES, language

LEVELS = 8
NAMES = {f"spirit-{lang}": lang for lang in LANGUAGES}


@dataclass(frozen=True)
class Chapter:
    title: str
    text: str  # paragraphs, with an empty line between them


def ghosts(lang: str, up_to: int = 0) -> tuple[Ghost, ...]:
    """The Ghosts that every game has, then those that the Journey's levels up to that one unlock."""
    return tuple(ghost for level in range(min(up_to, LEVELS) + 1) for ghost in unlocked(lang, level))


@cache
def unlocked(lang: str, level: int) -> tuple[Ghost, ...]:
    """The Ghosts that this level of the Journey brings."""
    words = _words(lang)["ghosts"]
    return tuple(
        Ghost(id=name, requirement=row["requirement"], level=int(row["level"]), **words[name])
        for name, row in _rows().items()
        if int(row["unlocked_at"]) == level
    )


def questions(lang: str) -> tuple[Question, ...]:
    return tuple(Question(name, text) for name, text in _words(lang)["questions"].items())


def cards(lang: str, up_to: int = 0) -> tuple[Ghost | Question, ...]:
    return *ghosts(lang, up_to), *questions(lang)


def chapter(lang: str, level: int) -> Chapter:
    """What is read aloud at a level of the Journey. Level 0 is the opening card."""
    return Chapter(**dict(enumerate(_words(lang)["chapters"]))[level])


def themes() -> dict[str, str]:
    """Each Ghost's theme, by id. Those of one theme resemble each other."""
    return {name: row["theme"] for name, row in _rows().items()}


@cache
def picture(ghost_id: str) -> str:
    """A Ghost's Vision, as SVG to put inside HTML. It is empty for a Ghost of the group's own."""
    return _read(f"visions/{ghost_id}.svg").strip() if ghost_id in _rows() else ""


def is_drawn(ghost: Ghost) -> bool:
    """Whether the picture of that id shows this Ghost's Vision."""
    return any(_words(lang)["ghosts"].get(ghost.id, {}).get("vision") == ghost.vision for lang in LANGUAGES)


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["id"]: row for row in csv.DictReader(_read("ghosts.csv").splitlines())}


@cache
def _words(lang: str) -> dict[str, Any]:
    return tomllib.loads(_read(f"{language(lang)}.toml"))


def _read(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
