"""The cards of a dealt séance. Games store them, so their field names never change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ghost:
    id: str  # the same in every language
    title: str
    text: str  # the Reason
    vision: str  # the picture in words, which is not written on the card
    requirement: str
    level: int  # the Listening level


@dataclass(frozen=True)
class Question:
    id: str
    text: str
