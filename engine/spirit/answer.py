"""Advice for the Spirit on an Answer, before it is spelt. It is never stored and never blocks."""

import re
import unicodedata
from dataclasses import dataclass

from engine.errors import VeladaError
from engine.text import TITLE, clean
from engine.words import Kinship, family

# Only a hyphen or an apostrophe joins letters. Initials and the digits of one number stay together too.
_WORD = re.compile(r"(?:[^\W\d_]\.){2,}[^\W\d_]?\b|[^\W_]+(?:(?:[-‐‑\u00ad'’]|(?<=\d)[.,:](?=\d))[^\W_]+)*")


@dataclass(frozen=True)
class Advice:
    one_word: bool
    kinship: Kinship | None  # None: the Spirit typed no word from the card


def advise(answer: str, card_words: str, lang: str) -> Advice:
    words = _WORD.findall(unicodedata.normalize("NFC", clean(answer, TITLE)))
    if not words:
        raise VeladaError("spirit_no_answer")
    return Advice(len(words) == 1, family(card_words, answer, lang) if card_words.strip() else None)
