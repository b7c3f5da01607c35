"""A date however it is written: "October 31", "Oct 31st", "31/10"."""

from collections.abc import Container, Iterator, Sequence
from itertools import product

from engine.words.language import Language
from engine.words.matching import Match
from engine.words.terms import Term
from engine.words.word import Word

_SHORTEST_NAME = 3
_REACH = 2  # words from a month to its day: "31st of October"


def dated(term: Term, words: Sequence[Word], language: Language) -> Iterator[Match]:
    """A short name counts only beside a number, since "mar" and "sept" are words too."""
    ours = _names(term.words, language)
    if not (ours or any(word.number for word in term.words)):
        return
    theirs = _names(words, language)
    for at, place in product(term.needed, range(len(words))):
        key, said, code = term.words[at].number, words[place].number, None
        if ours.get(at, set()) & theirs.get(place, set()):
            code = "form"
        elif (
            key
            and said
            and key.value
            and key.value == said.value
            and _is_near(at, ours)
            and _is_near(place, theirs)
        ):
            code = "form"  # the 31st is the 31
        elif _month(words, place, language) in ours.get(at, ()) or (
            _month(term.words, at, language) in theirs.get(place, ())
        ):
            code = "unclear"  # 5/12 is in May or in December
        if code:
            yield Match(code, range(at, at + 1), range(place, place + 1))


def _names(words: Sequence[Word], language: Language) -> dict[int, set[str]]:
    """By place, the months and weekdays that a word near a number may stand for."""
    numbers = {at for at, word in enumerate(words) if word.number and word.number.value}
    names = {
        at: {name for name in (*language.months, *language.weekdays) if name.startswith(word.form.plain)}
        for at, word in enumerate(words)
        if len(word.form.plain) >= _SHORTEST_NAME and _is_near(at, numbers)
    }
    return {at: found for at, found in names.items() if found}


def _month(words: Sequence[Word], at: int, language: Language) -> str:
    """The month that this number would be, if it stands beside another number."""
    number = words[at].number
    paired = sum(word.typed.isdigit() for word in words[max(at - 1, 0) : at + 2]) > 1
    months = dict[float | None, str](enumerate(language.months, 1))
    return months.get(number.value, "") if number and paired else ""


def _is_near(at: int, places: Container[int]) -> bool:
    return any(at + step in places for step in range(-_REACH, _REACH + 1) if step)
