"""The cards of a dealt séance. Games store them, so their field names never change."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Ghost:
    kind: ClassVar[str] = "ghost"

    id: str  # the same in every language
    title: str
    text: str  # the Reason
    vision: str  # the picture in words, which is not written on the card
    requirement: str
    level: int  # the Listening level


@dataclass(frozen=True)
class Question:
    kind: ClassVar[str] = "question"

    id: str
    text: str
