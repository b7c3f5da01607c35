"""One language's words for reading notes, from languages/*.notes.toml."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from engine.text import fold

_LONGEST_PHRASE = 4


@dataclass(frozen=True, eq=False)
class Vocabulary:
    negation: str
    endings: frozenset[str]
    stem_changes: list[list[str]]
    lists: dict[tuple[str, ...], frozenset[str]]  # for each word or phrase, the lists that have it

    def phrases(self, words: Sequence[str], at: int) -> list[tuple[int, frozenset[str]]]:
        """The length and the lists of each entry that starts at this word, shortest first."""
        sizes = range(1, min(_LONGEST_PHRASE, len(words) - at) + 1)
        found = ((size, self.lists.get(tuple(words[at : at + size]))) for size in sizes)
        return [(size, names) for size, names in found if names]


@cache
def vocabulary(lang: str) -> Vocabulary:
    facts = tomllib.loads(
        files("engine.words").joinpath("languages", f"{lang}.notes.toml").read_text("utf-8")
    )
    lists: dict[tuple[str, ...], frozenset[str]] = {}
    for name, entries in (facts["places"] | facts["words"]).items():
        for entry in fold(entries).split():
            phrase = tuple(re.split("[_'-]", entry))
            lists[phrase] = lists.get(phrase, frozenset()) | {name}
    return Vocabulary(
        facts["negation"],
        frozenset(fold(facts["endings"]).replace("-", "").split(" ")),
        facts["stem_changes"],
        lists,
    )
