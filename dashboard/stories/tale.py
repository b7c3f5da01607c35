"""A story in plain text, before it is given a format. Every format therefore says the same."""

from dataclasses import dataclass
from typing import Literal

from dashboard.shell.i18n import t

# The table's own words, a card's, Velada's telling, and its small print.
Voice = Literal["prose", "card", "plain", "aside"]
# Only a colour and a shape: the words always say it too.
Tone = Literal["plain", "dark", "good", "bad"]


@dataclass(frozen=True)
class Line:
    text: str  # a line without any is left out
    voice: Voice = "plain"
    label: str = ""


@dataclass(frozen=True)
class Passage:
    heading: str
    lines: tuple[Line, ...] = ()
    mark: str = ""  # a Time or a number, set in the margin
    tone: Tone = "plain"

    @property
    def written(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.text)


@dataclass(frozen=True)
class Part:
    heading: str
    passages: tuple[Passage, ...]
    layout: Literal["cast", "timeline", "text"] = "timeline"


@dataclass(frozen=True)
class Tale:
    kicker: str
    title: str
    verdict: str
    parts: tuple[Part, ...]

    @property
    def written(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.passages)


def text_part(heading: str, text: str) -> Part:
    return Part(heading, (Passage("", (Line(text, "prose"),)),) if text else (), "text")


def remark(notes: str) -> Part:
    return text_part(t("tale.remark"), notes)


def dotted(*pieces: str) -> str:
    return " · ".join(piece for piece in pieces if piece)


def sentences(*pieces: str) -> str:
    return " ".join(piece for piece in pieces if piece)
