"""Which words of a statement are not really asserted: those denied, offered as a choice, or heaped up."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, takewhile

from engine.words.language import Language
from engine.words.reading import COMMA, CONTENT, STOP, Word

# Other things named in the same bare list as a key term, or in any list, that make it a heap of guesses.
HEAP = 4
HEAP_ANYWHERE = 7

_CLAUSE_ENDS = (COMMA, STOP, "turn", "and")
_LISTING = (CONTENT, COMMA, STOP, "and", "or", "maybe", "article", "link")
_SHORT_ITEM = 3


def denied(words: Sequence[Word], language: Language) -> set[int]:
    found: set[int] = set()
    previous: list[int] = []
    for clause in _clauses(words):
        for place, at in enumerate(clause):
            if words[at].role not in ("not", "without"):
                continue
            after = clause[place + 1 :]
            if not any(words[i].is_content for i in after):  # "the punch was not there"; "a punch, no, a saw"
                before = clause[:place]
                corrects = not any(words[i].is_content for i in before) and words[clause[0] - 1].role != "and"
                found.update(previous if corrects else before)
            found.update(after if words[at].role == "not" else _noun_phrase(words, after, language))
        previous = clause
    return found


def offered(words: Sequence[Word]) -> set[int]:
    """The words on either side of an "or", and those that follow a "maybe" if there are several."""
    found: set[int] = set()
    clauses = _clauses(words)
    hedged = [clause for clause in clauses if any(words[at].role == "maybe" for at in clause)]
    if len(hedged) > 1:
        found.update(*hedged)
    for place, clause in enumerate(clauses):
        for at in (at for at in clause if words[at].role == "or"):
            if 0 < at < len(words) - 1 and words[at - 1].is_content and words[at + 1].is_content:
                found.update(_joined(words, range(at - 1, -1, -1)), _joined(words, range(at + 1, len(words))))
            else:
                found.update(clause)
            earlier = clauses[:place][::-1]
            if at == clause[0] and earlier:
                found.update(earlier[0])
            if _is_item(words, clause[: clause.index(at)]):  # "a punch, a saw or a knife"
                for item in earlier:
                    if words[item[-1] + 1].role != COMMA:
                        break
                    found.update(_joined(words, reversed(item)))
                    if not _is_item(words, item):
                        break
    return found


def heaped(words: Sequence[Word], matched: Collection[int], expected: Collection[int]) -> bool:
    """Whether the matched words stand in a bare list of many things, not counting the expected ones."""
    for stretch in _lists(words):
        guesses = 0
        for _, run in groupby(stretch, lambda at: words[at].role in (CONTENT, "link")):
            item = list(run)
            things = [at for at in item if words[at].is_thing and at not in expected]
            if sum(words[at].is_content and words[at - 1].role != "link" for at in item) > _SHORT_ITEM:
                guesses += sum(words[at - 1].role != "link" for at in things)
            elif not any(at in expected for at in item):
                guesses += bool(things)
        if guesses >= (HEAP if any(at in matched for at in stretch) else HEAP_ANYWHERE):
            return True
    return False


def among_rivals(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> bool:
    """Whether a matched colour or material comes with two others: "a red green blue door"."""
    for rivals in language.rivals:
        kind = {at for at, word in enumerate(words) if not rivals.isdisjoint(word.form.roots)}
        row = kind | {at for at, word in enumerate(words) if word.role in (COMMA, "and", "link")}
        for _, run in groupby(range(len(words)), row.__contains__):
            named = kind.intersection(run)
            if not named.isdisjoint(matched) and len(named.difference(expected)) >= 2:
                return True
    return False


def _clauses(words: Sequence[Word]) -> list[list[int]]:
    runs = groupby(range(len(words)), lambda at: words[at].role in _CLAUSE_ENDS)
    return [list(run) for is_end, run in runs if not is_end]


def _noun_phrase(words: Sequence[Word], places: Iterable[int], language: Language) -> Iterator[int]:
    """What "without" governs: the eyes, but not the wire, in "no eyes hanging from a wire"."""
    begun = False
    for at in places:
        word = words[at]
        goes_on = word.role in (CONTENT, "link", "or") and not word.form.plain.endswith(language.gerund)
        if begun and not goes_on:
            return
        begun = begun or word.is_content
        yield at


def _joined(words: Sequence[Word], places: Iterable[int]) -> Iterator[int]:
    return takewhile(lambda at: words[at].role in (CONTENT, "link"), places)


def _is_item(words: Sequence[Word], places: Sequence[int]) -> bool:
    listed = all(words[at].role in _LISTING for at in places)
    return listed and sum(words[at].is_content for at in places) <= _SHORT_ITEM


def _lists(words: Sequence[Word]) -> Iterator[list[int]]:
    """Stretches with no verb or preposition. A word before an article is a verb if it is inflected."""

    def is_listed(at: int) -> bool:
        word = words[at]
        governs = word.is_content and at + 1 < len(words) and words[at + 1].role == "article"
        return word.role in _LISTING and not (governs and (len(word.form.roots) > 1 or not word.is_thing))

    return (list(run) for listed, run in groupby(range(len(words)), is_listed) if listed)
