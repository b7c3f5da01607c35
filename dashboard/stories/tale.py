"""A story as plain data, before it is given a format. Every format therefore says the same.

All text is plain, and a format must escape it. All `art` is Velada's own SVG, and only decorates the words.
"""

import re
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, NamedTuple

from engine.text import fold

# The table's own words, a card's, Velada's, and its small print.
Voice = Literal["prose", "card", "plain", "aside"]
# Only a colour and a shape: the words always say it too.
Tone = Literal["plain", "dark", "good", "bad"]
# A word that a recollection left out is underlined, and one that it got wrong is struck through.
Mark = Literal["", "missed", "wrong"]

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f]*)+")


class Span(NamedTuple):
    text: str
    mark: Mark


@dataclass(frozen=True)
class Line:
    text: str  # a line without any is left out
    voice: Voice = "plain"
    label: str = ""  # set before the text, such as the name of who said it
    missed: tuple[str, ...] = ()  # the words and phrases to mark, whatever their case and accents
    wrong: tuple[str, ...] = ()

    @property
    def paragraphs(self) -> list[list[Span]]:
        """A paragraph may hold single line breaks, but no marked span does."""
        return [self._spans(text) for text in re.split(r"\n\s*\n", self.text)]

    @property
    def spans(self) -> list[Span]:
        """The whole text, for a heading."""
        return self._spans(self.text)

    def _spans(self, text: str) -> list[Span]:
        marks: list[Mark] = [""] * len(text)
        kinds: dict[Mark, tuple[str, ...]] = {"missed": self.missed, "wrong": self.wrong}
        for mark, phrases in kinds.items():
            for start, end in (place for phrase in phrases for place in mentions(phrase, text)):
                marks[start:end] = ["" if letter.isspace() else mark for letter in text[start:end]]
        for at in range(1, len(text) - 1):  # neighbouring words share one stroke
            if text[at] == " " and marks[at - 1] == marks[at + 1]:
                marks[at] = marks[at - 1]
        runs = groupby(range(len(text)), marks.__getitem__)
        return [Span("".join(text[at] for at in run), mark) for mark, run in runs]


@dataclass(frozen=True)
class Passage:
    heading: Line = Line("")
    lines: tuple[Line, ...] = ()
    mark: str = ""  # a Time or a number, set before the heading
    tone: Tone = "plain"
    art: tuple[str, ...] = ()  # a Scene's cards at 4:3, a Character's face at 4:5 or a Ghost at 1:1
    beside: tuple[Line, ...] = ()  # how the lines were recalled or read, under a first line that says by whom

    @property
    def written(self) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.text)


@dataclass(frozen=True)
class Part:
    heading: str
    passages: tuple[Passage, ...]
    layout: Literal["cast", "scenes", "timeline", "text", "numbers"] = "timeline"
    art: str = ""  # scenery at 3:1, set above the heading
    legend: tuple[Line, ...] = ()  # what the marks mean, if the passages have any


@dataclass(frozen=True)
class Tale:
    kicker: str
    title: str
    lead: str
    parts: tuple[Part, ...]
    art: str = ""  # scenery at 3:1, set above the title

    @property
    def written(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.passages)


def mentions(phrase: str, text: str) -> list[tuple[int, int]]:
    """Where each run of the phrase's words starts and ends in the text."""
    wanted, words = [fold(word) for word in _WORD.findall(phrase)], list(_WORD.finditer(text))
    folded = [fold(word[0]) for word in words]
    starts = (at for at in range(len(words)) if wanted and folded[at : at + len(wanted)] == wanted)
    return [(words[at].start(), words[at + len(wanted) - 1].end()) for at in starts]


def text_part(heading: str, text: str, voice: Voice = "prose") -> Part:
    return Part(heading, (Passage(lines=(Line(text, voice),)),) if text else (), "text")


def dotted(*pieces: str) -> str:
    return " · ".join(piece for piece in pieces if piece)


def sentences(*pieces: str) -> str:
    return " ".join(piece for piece in pieces if piece)
