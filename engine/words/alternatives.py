"""The other ways to read a term that has brackets, a slash or an "or": `vela(s)`, `pram/cot`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice, product

from engine.text import fold
from engine.words.language import Language, lower
from engine.words.reading import read

_LETTER = r"[^\W\d_]"
_WORD = rf"{_LETTER}+(?:[-'’]{_LETTER}+)*"
_ENDING = re.compile(
    rf"""(?P<word>{_LETTER}{{2,}})
    (?:[(\[]-?(?P<bracketed>{_LETTER}+)[)\]]|[/·.-]-?(?P<marked>{_LETTER}+))
    (?P<rest>{_LETTER}*)""",
    re.VERBOSE,
)
_SLASHED = re.compile(rf"({_WORD}(?:\s*/\s*{_WORD})+)")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_MOST_READINGS = 12  # each one is a pass over the statement
_LONGEST_REPLACED = 4  # letters, as in "acteur/trice"


@lru_cache(maxsize=128)
def alternatives(term: str, language: Language) -> tuple[tuple[str, bool], ...]:
    """Each reading, and whether it is surely as good as the whole term. The sure ones come first."""
    spelt = dict.fromkeys(_with_endings(term, added, language) for added in (False, True))
    sure = [choice for text in spelt for choice in _word_choices(text)]
    unsure = (part for text in (*spelt, *sure) for part in _parts(text, language))
    readings = dict.fromkeys(sure, True)
    readings |= {text: False for text in map(str.strip, unsure) if text not in readings}
    worded = (
        (text, is_sure)
        for text, is_sure in readings.items()
        if text != term and any(not word.is_small for word in read(text, language))
    )
    return tuple(islice(worded, _MOST_READINGS))


def _with_endings(term: str, added: bool, language: Language) -> str:
    """The term with all its optional endings, or with none: "gardien(ne)", "niño/a"."""

    def spell(found: re.Match[str]) -> str:
        word, ending, rest = found["word"], found["bracketed"] or found["marked"], found["rest"]
        is_listed = fold(ending) in language.optional
        if not (is_listed or found["bracketed"]):
            return found[0]
        cuts = range(min(_LONGEST_REPLACED + 1, len(word)) if is_listed else 1)
        joined = (word[: len(word) - cut] + ending + rest for cut in cuts)
        longer = next((one for one in joined if lower(one) in language.lexicon.spellings(fold(one))), "")
        if not (longer or (is_listed and found["bracketed"])):
            return found[0]
        return longer if added and longer else word + rest

    return _ENDING.sub(spell, _ENDING.sub(spell, term))  # a word may have two: "mort(e)(s)"


def _word_choices(text: str) -> Iterator[str]:
    """With one word from each side of a slash: "red door" and "blue door" for "red/blue door"."""
    pieces = [piece.split("/") if at % 2 else [piece] for at, piece in enumerate(_SLASHED.split(text))]
    return (" ".join("".join(choice).split()) for choice in islice(product(*pieces), _MOST_READINGS))


def _parts(text: str, language: Language) -> Iterator[str]:
    """What may be enough: the text outside brackets, a thing named inside them, or one side of an "or"."""
    yield _BRACKETS.sub(" ", text)
    for aside in _BRACKETS.findall(text):
        if any(w.is_thing and language.materials.isdisjoint(w.form.roots) for w in read(aside, language)):
            yield aside
    words = read(text, language)
    if any(word.role == "or" for word in words):
        sides = (list(side) for _, side in groupby(words, lambda word: word.role == "or"))
        # The "red" of "red or blue door" names nothing.
        named = (side for side in sides if any(word.is_thing for word in side))
        yield from (" ".join(word.typed for word in side) for side in named)
