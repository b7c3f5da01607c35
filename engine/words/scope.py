"""Which words of a statement are not really asserted: those denied, and those offered as a choice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from engine.words.heaps import is_item
from engine.words.language import Language
from engine.words.word import COMMA, CONTENT, STOP, Word

_CLAUSE_ENDS = (COMMA, STOP, "turn", "and")


def denied(words: Sequence[Word], language: Language) -> set[int]:
    found: set[int] = set()
    clauses = _clauses(words)
    for place, clause in enumerate(clauses):
        for at in (at for at in clause if words[at].role in ("not", "without")):
            before, after = range(clause[0], at), range(at + 1, clause[-1] + 1)
            if _says_something(words, after):
                found.update(after if words[at].role == "not" else _noun_phrase(words, at + 1, language))
                continue
            if at in found:
                continue  # the end of "no decía nada"
            found.update(before, after)  # "the punch was not there"
            if _says_something(words, before):
                continue
            if not after and before and words[at - 1].role == "be":  # "it was not, I think, a punch"
                found.update(_next_said(words, clauses[place + 1 :]))
            if place and words[clause[0] - 1].role != "and":  # "a punch, no, a saw"
                found.update(clauses[place - 1])
    return found


def offered(words: Sequence[Word]) -> set[int]:
    """The words on either side of an "or", and of a "maybe" that brings a second guess."""
    clauses = _clauses(words)
    hedged = [clause for clause in clauses if any(words[at].role == "maybe" for at in clause)]
    found = {at for clause in hedged for at in clause if len(hedged) > 1}
    for place, clause in enumerate(clauses):
        follows_comma = place > 0 and words[clause[0] - 1].role == COMMA
        pivots = ("or", "maybe") if follows_comma and is_item(words, clause) else ("or",)
        for at in (at for at in clause if words[at].role in pivots):
            if clause[0] < at < clause[-1] and words[at - 1].is_content and words[at + 1].is_content:
                found.update(_joined(words, range(at - 1, -1, -1)), _joined(words, range(at + 1, len(words))))
            else:
                found.update(clause)
            if at == clause[0] and place:
                found.update(clauses[place - 1])
            if at == clause[-1]:  # "a saw or, I don't know, a punch"
                found.update(_next_said(words, clauses[place + 1 :]))
            if is_item(words, range(clause[0], at)):
                found.update(_earlier_items(words, clauses[:place]))
    return found


def _clauses(words: Sequence[Word]) -> list[list[int]]:
    runs = groupby(range(len(words)), lambda at: words[at].role in _CLAUSE_ENDS)
    return [list(run) for is_end, run in runs if not is_end]


def _says_something(words: Sequence[Word], places: Iterable[int]) -> bool:
    return any(words[at].is_content for at in places)


def _next_said(words: Sequence[Word], clauses: Iterable[list[int]]) -> list[int]:
    return next((clause for clause in clauses if _says_something(words, clause)), [])


def _noun_phrase(words: Sequence[Word], start: int, language: Language) -> Iterator[int]:
    """What "without" governs: the eyes, but not the wire, in "no eyes hanging from a wire"."""
    begun = False
    for at in range(start, len(words)):
        word = words[at]
        between_describers = word.role == COMMA and language.describers_lead and not words[at - 1].is_thing
        goes_on = word.role in (CONTENT, "link", "or", "and") or between_describers
        if begun and (not goes_on or word.form.plain.endswith(language.gerund)):
            return
        begun = begun or word.is_content
        yield at


def _earlier_items(words: Sequence[Word], clauses: Sequence[list[int]]) -> Iterator[int]:
    """The rest of the list in "a punch, a saw or a knife"."""
    for clause in reversed(clauses):
        if words[clause[-1] + 1].role != COMMA:
            return
        yield from _joined(words, reversed(clause))
        if not is_item(words, clause) or any(words[at].role == "or" for at in clause):
            return  # an earlier "or" has its own list


def _joined(words: Sequence[Word], places: Iterable[int]) -> Iterator[int]:
    return takewhile(lambda at: words[at].role in (CONTENT, "link"), places)
