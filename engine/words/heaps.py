"""Whether a statement names so many things that one of them was bound to be right."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from engine.words.crowding import is_crowded
from engine.words.language import Language
from engine.words.walks import is_walk
from engine.words.word import COMMA, CONTENT, STOP, Word

_HEAP = 4  # other things in one bare list with a key term
_RIVALS = 2

_BARE = (CONTENT, COMMA, STOP, "and", "or", "maybe", "article", "link")
_SHORT_ITEM = 3


def is_heap(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> bool:
    """`matched` are the places of the key's words. `expected` adds those of the card's other terms."""
    beside = [row for row in _lists(words) if any(at in matched for at in row)]
    kinds = [
        {at for at, word in enumerate(words) if not names.isdisjoint(word.form.roots)}
        for names in (language.materials, language.colours)
    ]
    numbers = {at for at, word in enumerate(words) if word.number and not word.is_small}
    return (
        any(_guesses(words, row, expected) >= _HEAP for row in beside)
        or is_walk(words, matched, expected, language)
        or is_crowded(words, matched, expected, language)
        or any(_among_rivals(words, matched, expected, kind) for kind in (*kinds, numbers))
    )


def is_item(words: Sequence[Word], places: Sequence[int]) -> bool:
    """Whether these words could be one entry of a bare list."""
    listed = all(words[at].role in _BARE for at in places)
    return listed and sum(words[at].is_content for at in places) <= _SHORT_ITEM


def _lists(words: Sequence[Word]) -> Iterator[list[int]]:
    """Stretches with no preposition or verb. Before an article, a word that could be a verb is one."""

    def is_listed(at: int) -> bool:
        word = words[at]
        governs = word.is_content and at + 1 < len(words) and words[at + 1].role == "article"
        verb = len(word.form.lemmas) > 1 or not word.is_thing or words[at - 1].role == "and"
        return word.role in _BARE and not (governs and verb)

    return (list(run) for listed, run in groupby(range(len(words)), is_listed) if listed)


def _guesses(words: Sequence[Word], row: Sequence[int], expected: Collection[int]) -> int:
    count = 0
    for _, item in groupby(row, lambda at: words[at].is_content or _is_link(words, at)):
        named = [at for at in item if words[at].is_content and not (at and _is_link(words, at - 1))]
        extra = [words[at] for at in named if at not in expected]
        things = sum(word.is_thing for word in extra)
        if len(named) > _SHORT_ITEM:  # no commas: "ring key locket rope candle"
            count += len(extra) if things > 2 else things
        elif things and len(extra) == len(named):
            count += 1
    return count


def _is_link(words: Sequence[Word], at: int) -> bool:
    """Whether this is the "of" or "of the" within the name of one thing."""
    return words[at].role == "link" or (
        words[at].role == "article" and at > 0 and words[at - 1].role == "link"
    )


def _among_rivals(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], kind: set[int]
) -> bool:
    """Whether a matched word comes with others of its kind: "a red green blue door", "room 4, 5, 6"."""
    repeated = {words[at].form.plain for at in matched}

    def is_in_row(at: int) -> bool:
        return (
            at in kind
            or words[at].role in (COMMA, "and", "link", "article")
            or words[at].form.plain in repeated
        )

    rows = groupby(range(len(words)), is_in_row)
    named = (kind.intersection(row) for _, row in rows)
    return any(not row.isdisjoint(matched) and len(row.difference(expected)) >= _RIVALS for row in named)
