"""Advice for the Spirit on an Answer, before it is spelt. It is never stored and never blocks."""

import re
from dataclasses import dataclass

from engine.errors import VeladaError
from engine.text import TITLE, clean
from engine.words import Kinship, family


@dataclass(frozen=True)
class Advice:
    one_word: bool
    kinship: Kinship | None  # None: the Spirit typed no word from the card


def advise(answer: str, card_words: str, lang: str) -> Advice:
    words = [word for word in re.split(r"[\s,;/+&]+", clean(answer, TITLE)) if any(map(str.isalnum, word))]
    if not words:
        raise VeladaError("spirit_no_answer")
    return Advice(len(words) == 1, family(card_words, answer, lang) if card_words.strip() else None)
