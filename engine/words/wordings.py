"""Other words for a term: those that its card accepts, and the language's near-synonyms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from engine.words.language import Language, first_word
from engine.words.likeness import is_meant
from engine.words.matching import Match
from engine.words.numerals import agreement
from engine.words.reading import read
from engine.words.terms import Term
from engine.words.word import Word

_Wording = tuple[str, range, str]  # a Reason's code, which words of the term, and the other words for them

_START = 3
_SKIPPED = ("article", "link")


def accepted(
    term: Term, terms: Sequence[Term], also: Sequence[str], words: Sequence[Word], language: Language
) -> list[Match]:
    """Where the statement says part of the term in a wording of its card's. `terms` are all the key's."""
    return _matches(_accepted(term, terms, also, language), words, language)


def near_synonyms(term: Term, words: Sequence[Word], language: Language) -> list[Match]:
    """Reading a wording is slow, so only those that begin like some word of the statement are tried."""
    starts = {root[:_START] for word in words for root in word.form.roots}
    likely = (one for one in _synonyms(term.words, language) if first_word(one[2])[:_START] in starts)
    return _matches(likely, words, language)


def _matches(wordings: Iterable[_Wording], words: Sequence[Word], language: Language) -> list[Match]:
    distinct = dict.fromkeys(wordings)
    return [Match(code, key, said) for code, key, text in distinct for said in _places(text, words, language)]


def _accepted(
    term: Term, terms: Sequence[Term], also: Sequence[str], language: Language
) -> Iterator[_Wording]:
    for entry in also:
        sides = [side.strip() for side in entry.split("=")]
        if len(sides) > 1:
            for side in sides:
                for key in _places(side, term.words, language):
                    yield from (("also", key, other) for other in sides if other != side)
            continue
        # It does not say which term it rewords. Unless that is plain, the verifier decides.
        owners = [one for one in terms if len(terms) == 1 or _is_about(entry, one, language)]
        if term in owners or not owners:
            yield "also" if len(owners) == 1 else "synonym", range(len(term.words)), entry


def _is_about(wording: str, term: Term, language: Language) -> bool:
    own = (term.words[at].typed for at in term.needed)
    near = (other for _, _, other in _synonyms(term.words, language))
    return any(any(_places(text, _read(wording, language), language)) for text in (*own, *near))


def _synonyms(words: Sequence[Word], language: Language) -> Iterator[_Wording]:
    roots = {root for word in words for root in word.form.roots}
    for wording, group in sorted(entry for root in roots for entry in language.synonyms.get(root, ())):
        for key in _places(wording, words, language):
            yield from (("synonym", key, other) for other in group.split("=") if other != wording)


def _places(wording: str, words: Sequence[Word], language: Language) -> Iterator[range]:
    """Where it stands whole and in order, in any form and with any articles."""
    phrase = _read(wording, language)
    wanted = [word for word in phrase if word.role not in _SKIPPED]
    joined = "".join(word.form.plain for word in phrase)
    for start, word in enumerate(words if wanted else ()):
        if joined in word.form.lemmas and not word.is_small:
            yield range(start, start + 1)
        elif end := _end(wanted, words, start, language):
            yield range(start, end)


def _end(wanted: Sequence[Word], words: Sequence[Word], start: int, language: Language) -> int | None:
    at = start
    for word in wanted:
        while start < at < len(words) and words[at].role in _SKIPPED:
            at += 1
        if at < len(words) and _says(word, words[at], language):
            at += 1
        elif at + 1 < len(words) and word.form.plain == words[at].form.plain + words[at + 1].form.plain:
            at += 2
        else:
            return None
    return at


def _says(wanted: Word, said: Word, language: Language) -> bool:
    if wanted.number or said.number:
        return bool(wanted.number and said.number and agreement(wanted.number, said.number) == "form")
    return wanted.is_small == said.is_small and is_meant(wanted.form, said.form, language)


@lru_cache(maxsize=1024)
def _read(wording: str, language: Language) -> tuple[Word, ...]:
    return tuple(read(wording, language))
