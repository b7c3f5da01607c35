"""A key term: the words that must be said, and which of them belong together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from engine.words.language import Language, lower
from engine.words.reading import read
from engine.words.scope import denied
from engine.words.usage import governs, may_be_noun
from engine.words.word import CONTENT, Word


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
    nouns: frozenset[int] = frozenset()


@lru_cache(maxsize=128)
def read_key(key: str, language: Language) -> tuple[Term, ...]:
    """Its distinct terms. A key of nothing but semicolons is one term."""
    typed = [part.strip() for part in key.split(";") if part.strip()] or [key]
    return tuple(_read_term(text, language) for text in {text.casefold(): text for text in typed}.values())


def _read_term(typed: str, language: Language) -> Term:
    words = [word for word in read(typed, language) if not word.sign]
    if words and _opens_with_noun(words, language):
        words[0] = replace(words[0], role=CONTENT, noun=True)
    spoken = [at for at, word in enumerate(words) if any(map(str.isalnum, word.typed))]
    meant = [at for at in spoken if not words[at].is_small]
    # No term ends on grammar, so a last small word is meant: "Ward A", "lights on".
    needed = sorted({*meant, spoken[-1]}) if meant else spoken
    runs = _runs(words, needed, language)
    heads = [head for head, _ in runs] or needed
    nouns = frozenset(head for head in heads if may_be_noun(words, head, language))
    return Term(
        typed, tuple(words), tuple(needed), _bonds(words, runs), frozenset(denied(words, language)), nouns
    )


def _opens_with_noun(words: Sequence[Word], language: Language) -> bool:
    """A card leaves out the article that would show it: "sobre lacrado", but not "sobre la cama"."""
    first = (lower(words[0].typed),)
    is_listed = any(role == "noun" and phrase[1:] == first for phrase, role in language.roles.items())
    return is_listed and not governs(words, 0)


def _runs(words: Sequence[Word], needed: Sequence[int], language: Language) -> list[tuple[int, list[int]]]:
    """Each run of needed words, after the place of its noun."""
    nouns_and_describers = [at for at in needed if words[at].role != "side"]
    groups = groupby(enumerate(nouns_and_describers), lambda pair: pair[1] - pair[0])
    runs = ([at for _, at in pairs] for _, pairs in groups)
    end = -1 if language.describers_lead else 0
    return [(([at for at in run if words[at].is_thing] or run)[end], run) for run in runs]


def _bonds(words: Sequence[Word], runs: Sequence[tuple[int, list[int]]]) -> tuple[Bond, ...]:
    """Each run of words hangs on its noun, and each noun on the one before."""
    bonds: list[Bond] = []
    last_head = last_end = None
    for head, run in runs:
        bonds += [Bond(head, at, tight=True) for at in run if at != head]
        if last_head is not None and last_end is not None:
            between = tuple(words[last_end + 1 : run[0]])
            roles = {word.role for word in between}
            if roles.isdisjoint(("and", "or", "comma", "stop")):
                bonds.append(Bond(last_head, head, roles == {"link"}, between))
        last_head, last_end = head, run[-1]
    return tuple(bonds)
