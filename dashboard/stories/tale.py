"""A story in plain text, before it is given a format. Every format therefore says the same."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from dashboard.shell.i18n import t
from dashboard.stories.wording import capital

T = TypeVar("T")

# The table's own words, a card's, Velada's telling, and its small print.
Voice = Literal["prose", "card", "plain", "aside"]
# Only a colour and a shape: the words always say it too.
Tone = Literal["plain", "dark", "good", "bad"]


@dataclass(frozen=True)
class Line:
    text: str  # a line without any is left out
    voice: Voice = "plain"
    label: str = ""
    picture: str = ""  # SVG of our own, for which the text stands in

    @property
    def paragraphs(self) -> list[str]:
        return re.split(r"\n\s*\n", self.text)


@dataclass(frozen=True)
class Passage:
    heading: str
    lines: tuple[Line, ...] = ()
    mark: str = ""  # a number, set in the margin
    tone: Tone = "plain"

    @property
    def written(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.text)


@dataclass(frozen=True)
class Part:
    heading: str
    passages: tuple[Passage, ...]
    layout: Literal["cast", "timeline", "text", "numbers"] = "timeline"


@dataclass(frozen=True)
class Tale:
    kicker: str
    title: str
    lead: str
    parts: tuple[Part, ...]

    @property
    def written(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.passages)


def own_words(note: str) -> Line:
    """A note jotted in passing gets the capital and the full stop that make it a sentence of the story."""
    return Line(capital(f"{note}." if note[-1:].isalnum() else note), "prose")


def text_part(heading: str, text: str, voice: Voice = "prose") -> Part:
    return Part(heading, (Passage("", (Line(text, voice),)),) if text else (), "text")


def remark(notes: str) -> Part:
    return text_part(t("tale.remark"), notes)


def dotted(*pieces: str) -> str:
    return " · ".join(piece for piece in pieces if piece)


def sentences(*pieces: str) -> str:
    return " ".join(piece for piece in pieces if piece)


def flowed(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Velada's own sentences run on until a card or a player interrupts."""
    joined: list[Line] = []
    for line in (line for line in lines if line.text):
        if joined and joined[-1].voice == line.voice == "plain":
            line = Line(sentences(joined.pop().text, line.text))
        joined.append(line)
    return tuple(joined)


def paragraphs(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """As few as can hold them, and of even lengths."""
    count = -(-len(items) // most)
    return [items[len(items) * at // count : len(items) * (at + 1) // count] for at in range(count)]
