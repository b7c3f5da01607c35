"""A line as words that know where they stand in it, their clause, and which lists have them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.words.forms import form_of
from engine.words.language import Language, load
from engine.words.likeness import is_meant
from engine.words.notes.vocabulary import Vocabulary, vocabulary
from engine.words.reading import read
from engine.words.scope import denied
from engine.words.word import Word

PLACES = frozenset({"rooms", "fixtures"})

_BREAK = re.compile(r"[,;:.!?…()\[\]\n—–/|>→=]|\s-|-\s")
_JOINS = ("-", "‐", "‑")
_SKIPPED = 3  # letters that reading may drop between two words, such as the "s" of "nurse's"


@dataclass(frozen=True)
class Token:
    word: Word
    start: int
    end: int
    gap: str  # the text between the word before and this one
    clause: int
    denied: bool
    lists: frozenset[str] = frozenset()
    continues: bool = False  # it is a later word of a listed place, or follows a hyphen

    @property
    def plain(self) -> str:
        return self.word.form.plain

    @property
    def role(self) -> str:
        return self.word.role

    def among(self, *lists: str) -> bool:
        return not self.lists.isdisjoint(lists)


def composed(text: str) -> str:
    """The text to which the tokens' places refer."""
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=64)
def tokens(text: str, lang: str) -> tuple[Token, ...]:
    language = load(lang)
    return tuple(_listed(list(_located(composed(text), language)), vocabulary(lang), language))


def by_clause(words: Sequence[Token]) -> list[list[int]]:
    """The indexes of each clause's words."""
    return [list(run) for _, run in groupby(range(len(words)), lambda at: words[at].clause)]


def _located(text: str, language: Language) -> Iterator[Token]:
    words = read(text, language)
    negated = denied(words, language)
    places = [at for at, letter in enumerate(text) if letter.isalnum()]
    letters = "".join(text[at] for at in places)
    cursor = end = clause = 0
    parted = False
    for at, word in enumerate(words):
        own = "".join(filter(str.isalnum, word.typed))
        found = letters.find(own, cursor, cursor + len(own) + _SKIPPED) if own else -1
        if found < 0:
            parted = parted or word.role in ("comma", "stop")
            continue
        cursor = found + len(own)
        gap = text[end : places[found]]
        # A full stop parts clauses only if reading took it for one, which it does not in "Dr. Vidal".
        clause += bool(end) and (parted or bool(_BREAK.search(gap.replace(".", ""))))
        end, parted = places[cursor - 1] + 1, False
        yield Token(word, places[found], end, gap, clause, at in negated, continues=gap in _JOINS)


def _listed(found: list[Token], words: Vocabulary, language: Language) -> list[Token]:
    plain = [token.plain for token in found]
    for at, token in enumerate(found):
        for size, lists in words.phrases(plain, at) or _as_a_noun(token, words, language):
            span = range(at, at + size)
            if found[span[-1]].clause == token.clause:
                for place in span:
                    inside = found[place].continues or (place > at and bool(lists & PLACES))
                    found[place] = replace(found[place], lists=found[place].lists | lists, continues=inside)
    return found


def _as_a_noun(token: Token, words: Vocabulary, language: Language) -> list[tuple[int, frozenset[str]]]:
    """A listed noun in the plural, or a mistyped place."""
    form = token.word.form
    spellings: Sequence[str] = [form.plain.removesuffix(ending) for ending in ("s", "es", "x")]
    if not form.real and len(form.plain) > 3:
        near = process.extract(form.plain, _place_names(words), scorer=OSA.distance, score_cutoff=2)
        spellings = [name for name, _, _ in near if is_meant(form_of(name, language), form, language)]
    known = (words.lists.get((spelling,), frozenset()) for spelling in spellings)
    return [(1, lists & {*PLACES, "general", "nowhere"}) for lists in known if lists & {*PLACES, "nowhere"}][
        :1
    ]


@lru_cache(maxsize=3)
def _place_names(words: Vocabulary) -> list[str]:
    return [phrase[0] for phrase, lists in words.lists.items() if len(phrase) == 1 and lists & PLACES]
