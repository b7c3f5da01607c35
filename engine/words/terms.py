"""A key term: the words that must be said, and which of them belong together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine.words.language import Language
from engine.words.reading import read
from engine.words.scope import denied
from engine.words.word import Word


@dataclass(frozen=True)
class Key:
    """What must be said, with what its card adds: its other terms, and the wordings that it accepts."""

    typed: str
    others: str = ""
    also: tuple[str, ...] = ()


@dataclass(frozen=True)
class Bond:
    """Two words of a term, by their places in it. "Metal punch" is tight; "hole in the wall" is not."""

    head: int
    other: int
    tight: bool
    between: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Term:
    typed: str
    words: tuple[Word, ...]
    needed: tuple[int, ...]
    bonds: tuple[Bond, ...]
    denied: frozenset[int]


@lru_cache(maxsize=128)
def read_key(key: str, language: Language) -> tuple[Term, ...]:
    """Its distinct terms. A key of nothing but semicolons is one term."""
    typed = [part.strip() for part in key.split(";") if part.strip()] or [key]
    return tuple(_read_term(text, language) for text in {text.casefold(): text for text in typed}.values())


def _read_term(typed: str, language: Language) -> Term:
    words = [word for word in read(typed, language) if not word.sign]
    spoken = [at for at, word in enumerate(words) if any(map(str.isalnum, word.typed))]
    meant = [at for at in spoken if not words[at].is_small]
    # No term ends on grammar, so a last small word is meant: "Ward A", "lights on".
    needed = sorted({*meant, spoken[-1]}) if meant else spoken
    bonds = _bonds(words, needed, language)
    return Term(typed, tuple(words), tuple(needed), bonds, frozenset(denied(words, language)))


def _bonds(words: Sequence[Word], needed: Sequence[int], language: Language) -> tuple[Bond, ...]:
    """Each run of words hangs on its noun, and each noun on the one before."""
    bonds: list[Bond] = []
    last_head = last_end = None
    nouns_and_describers = [at for at in needed if words[at].role != "side"]
    for _, pairs in groupby(enumerate(nouns_and_describers), lambda pair: pair[1] - pair[0]):
        run = [at for _, at in pairs]
        head = ([at for at in run if words[at].is_thing] or run)[-1 if language.describers_lead else 0]
        bonds += [Bond(head, at, tight=True) for at in run if at != head]
        if last_head is not None and last_end is not None:
            between = tuple(words[last_end + 1 : run[0]])
            roles = {word.role for word in between}
            if roles.isdisjoint(("and", "or", "comma", "stop")):
                bonds.append(Bond(last_head, head, roles == {"link"}, between))
        last_head, last_end = head, run[-1]
    return tuple(bonds)
