"""What the checkers answer. Reasons and Rulings are stored with games, so their fields never change."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["yes", "vote", "no"]


@dataclass(frozen=True)
class Reason:
    """One ground for a verdict, said by the catalogue key `why.<code>` with `{key}` and `{said}`."""

    code: str
    key: str = ""
    said: str = ""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reasons: tuple[Reason, ...]


@dataclass(frozen=True)
class Ruling:
    """A whole statement that the table once accepted or refused for a key."""

    key: str
    said: str
    accepted: bool


@dataclass(frozen=True)
class Kinship:
    """Whether an Answer is of the family of a word on the card, and of which ("" when clear)."""

    verdict: Literal["related", "maybe", "clear"]
    word: str
