"""Numbers said in words: "nine hundred and five", "nine oh five", "quatre-vingt-dix"."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.words.language import Language

_MOST_WORDS = 10


@dataclass(frozen=True)
class Number:
    value: int
    ordinal: bool = False


def read_number(words: Sequence[str], language: Language) -> tuple[Number | None, int]:
    """The number that these unaccented words begin with, and how many of them it takes."""
    digits, value, taken, ordinal = "", None, 0, False
    while taken < min(len(words), _MOST_WORDS) and not ordinal:
        joined = value is not None and words[taken] in language.joiners
        at = taken + joined
        size = 2 if "".join(words[at : at + 2]) in language.cardinals and at + 1 < len(words) else 1
        name = "".join(words[at : at + size])
        part = language.cardinals.get(name, language.ordinals.get(name))
        if part is None:
            break
        total = part if value is None else _combine(value, part)
        if total is None:
            is_article = "article" in (language.roles.get((name,)), language.roles.get((words[0],)))
            if joined or is_article or name in language.ordinals:
                break
            digits, total = f"{digits}{value}", part  # read out in groups, as room numbers and years are
        value, taken, ordinal = total, at + size, name in language.ordinals
    return (None, 0) if value is None else (Number(int(f"{digits}{value}"), ordinal), taken)


def _combine(value: int, part: int) -> int | None:
    if part in (100, 1000) and 0 < value % 1000 < part:
        return value - value % 1000 + value % 1000 * part
    room = next((size for size in (1000, 100, 10) if value % size == 0), 0)
    if value % 100 in (60, 80):
        room = 20  # soixante-douze
    return value + part if value and 0 < part < room else None
