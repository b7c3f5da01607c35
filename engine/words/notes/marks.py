"""A note or a statement as the verifier reads it, with the words that matched marked."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from engine.text import fold
from engine.words.notes.reading import Reading

_WORD = re.compile(r"[^\W_]+")
_HIDDEN = "…"


class Piece(NamedTuple):
    text: str
    matched: bool


def marked(text: str, matches: Iterable[str]) -> tuple[Piece, ...]:
    """The pieces add up to the text."""
    wanted = {word for match in matches for word in _WORD.findall(fold(match))}
    parts = filter(None, re.split(f"({_WORD.pattern})", text))
    runs = groupby(parts, lambda part: fold(part) in wanted)
    return tuple(Piece("".join(run), matched) for matched, run in runs)


def without_names(note: Reading) -> str:
    """A name that the narrator chose to have checked is part of the key, and stays."""
    hidden: Collection[int] = note.names - note.checked
    text = note.text
    for is_name, run in groupby(reversed(range(len(note.tokens))), hidden.__contains__):
        if is_name:
            span = list(run)
            text = text[: note.tokens[span[-1]].start] + _HIDDEN + text[note.tokens[span[0]].end :]
    return text
