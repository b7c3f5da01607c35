"""Numbers however they are written: 1 000, XIV, 4:20, "nine oh five", "quatre heures moins le quart"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.words.language import Language

MOST_WORDS = 10

# The shapes of a number in digits: grouped, a time, a decimal, or plain.
DIGITS = r"""[1-9]\d{0,2}(?:[.,'\ \u00a0\u202f\u2009]\d{3})+(?!\d)|\d\d?[:h]\d\d(?!\d)
    |(?<!\d[.,])\d+[.,]\d\d?(?![.,]?\d)|\d+"""

_ROMAN = re.compile("(m{0,3}(?:cm|cd|d?c{0,3})(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3}))(.*)")
_HALF_DAY = 12 * 60
_LETTERS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500, "m": 1000}


@dataclass(frozen=True)
class Number:
    """Some are two things at once: "four twenty" is the value 420 and the time 4:20."""

    value: float | None
    ordinal: bool | None = False  # None for a Roman numeral, which is read either way
    time: int | None = None  # in minutes from midnight


def agreement(one: Number, other: Number) -> str | None:
    """The code of a Reason, or None for different numbers."""
    if one.value is not None and one.value == other.value:
        return "unclear" if {one.ordinal, other.ordinal} == {True, False} else "form"
    if one.time is None or other.time is None or (one.time - other.time) % _HALF_DAY:
        return None
    if one.time == other.time:
        return "form"
    return "unclear" if None in (one.value, other.value) else None  # 3:00 may be 15:00, but 3 is not 15


def in_digits(digits: str, ordinal: bool) -> Number:
    whole, *rest = re.split(r"\D", digits)
    if not rest or len(rest[0]) == 3:
        return Number(int("".join((whole, *rest))), ordinal)
    time = time_of(int(whole), int(rest[0])) if len(rest[0]) == 2 else None
    is_time = time is not None and digits[len(whole)] not in ".,"
    return Number(None if is_time else float(f"{whole}.{rest[0]}"), time=time)


def in_roman(plain: str, language: Language) -> Number | None:
    """Alone, C, D, L and M are letters: Ward C."""
    parts = _ROMAN.fullmatch(plain)
    if not parts or parts[1] in "cdlm" or (parts[2] and parts[2] not in language.ordinal_marks):
        return None
    values = [*map(_LETTERS.__getitem__, parts[1]), 0]
    return Number(sum(-one if one < two else one for one, two in pairwise(values)), bool(parts[2]) or None)


def in_words(words: Sequence[str], language: Language) -> tuple[Number | None, int]:
    """The number that these unaccented words begin with, and how many of them it takes."""
    digits, value, taken, ordinal = "", None, 0, False
    while taken < len(words) and not ordinal:
        joined = value is not None and words[taken] in language.joiners
        at = taken + joined
        size = next((size for size in (3, 2) if _is_name(words[at : at + size], size, language)), 1)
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
    if value is None:
        return (
            (Number(None, time=60 * language.hours[words[0]]), 1) if words[0] in language.hours else (None, 0)
        )
    whole = int(f"{digits}{value}")
    return Number(whole, ordinal, time_of(*divmod(whole, 100)) if digits and whole > 99 else None), taken


def in_phrase(
    shape: Sequence[str], words: Sequence[tuple[str, Number | None]], language: Language
) -> Number | None:
    """A time or a decimal, if these words have this one of the language's shapes."""
    if len(words) != len(shape):
        return None
    slots: dict[str, int] = {}
    for part, (plain, number) in zip(shape, words, strict=True):
        if part in ("M", "B") and plain in language.fractions:
            slots[part] = language.fractions[plain]
        elif part.isupper() and number and isinstance(number.value, int) and number.ordinal is False:
            slots[part] = number.value
        elif part != plain:
            return None
    if len(shape) == len(slots) and not re.fullmatch(r"\d\d", words[-1][0]):
        return None  # with no word between them, "4 20" is a time and "4 2" is not
    if "D" in slots:
        return Number(float(f"{slots['N']}.{slots['D']}"))
    time = time_of(slots["H"], slots.get("M", 0))
    if time is None or slots.get("B", 0) > 30:
        return None
    noon = _HALF_DAY if "B" in slots and time <= 60 else 0  # five to one is 12:55
    return Number(None, time=time + noon - slots.get("B", 0))


def time_of(hours: float, minutes: int = 0) -> int | None:
    return int(hours) * 60 + minutes if hours in range(25) and minutes < 60 else None


def _is_name(words: Sequence[str], size: int, language: Language) -> bool:
    name = "".join(words)
    return len(words) == size and (name in language.cardinals or name in language.ordinals)


def _combine(value: int, part: int) -> int | None:
    if part in (100, 1000, 10**6) and 0 < value % 1000 < part:
        return value - value % 1000 + value % 1000 * part
    room = next((size for size in (10**6, 1000, 100, 10) if value % size == 0), 0)
    if value % 100 in (60, 80):
        room = 20  # soixante-douze
    if value == 10 and part < 6:
        return None  # "dix-sept" is 17, but "las diez y cinco" is a time
    return value + part if value and 0 < part < room else None
