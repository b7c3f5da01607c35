"""Telling a story from a wordy heap of guesses: a story tells what happens, and a heap only names things."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, groupby

from engine.words.language import Language
from engine.words.word import CONTENT, STOP, Word

# What each kind of phrase adds to a heap. By the first scale a heap has few verbs. By the second it may have
# many, but it keeps bringing in "a" new thing, where a story comes back to "the" things that it has.
_SCALES: tuple[dict[str, float], ...] = (
    {"new": 1, "known": 1, "bare": 1, "scenery": 0.5, "verb": -3, "grammar": -0.5},
    {"new": 0.9, "known": -1, "scenery": -0.2},
)
_HEAP = 6
_MEMORY = 60  # words, within which a repeated one adds nothing
_GRAMMAR = ("be", "filler", "talk", "turn", "not", "without")


def is_crowded(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> bool:
    """Whether some stretch round a mention of the key adds up to a heap."""
    kinds, key = _kinds(words, matched, expected, language), {words[at].form.plain for at in matched}
    for scale in _SCALES:
        weights = [scale.get(kind, 0) for kind in kinds]
        sums = zip(words, _best_sums(weights), reversed(_best_sums(weights[::-1])), strict=True)
        if any(word.form.plain in key and before + after >= _HEAP for word, before, after in sums):
            return True
    return False


def _best_sums(weights: Sequence[float]) -> list[float]:
    """For each place, the greatest sum of a stretch that ends just before it."""
    return list(accumulate(weights, lambda total, weight: max(total + weight, 0), initial=0.0))[:-1]


def _kinds(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> list[str]:
    kinds, last_said = [""] * len(words), dict[str, int]()
    names_count = any(words[at].typed.istitle() for at in matched)  # else they are the Characters
    for is_content, run in groupby(range(len(words)), lambda at: words[at].is_content):
        phrase = [at for at in run if names_count or not (words[at].is_thing and words[at].typed.istitle())]
        grammar = ((at, "grammar") for at in phrase if words[at].role in _GRAMMAR)
        is_expected = any(at in expected for at in phrase)
        for at, kind in _verb_and_thing(words, phrase, language) if is_content else grammar:
            if not is_expected and at - last_said.get(words[at].form.plain, -_MEMORY) >= _MEMORY:
                kinds[at] = kind
            last_said[words[at].form.plain] = at
    return kinds


def _verb_and_thing(
    words: Sequence[Word], phrase: Sequence[int], language: Language
) -> Iterator[tuple[int, str]]:
    verbs = [at for at in phrase if _is_verb(words, at, language)]
    if verbs:
        yield verbs[0], "verb"
    if things := [at for at in phrase if words[at].is_thing and at not in verbs]:
        yield things[-1 if language.describers_lead else 0], _introduced(words, phrase[0])


def _introduced(words: Sequence[Word], at: int) -> str:
    """How the thing that starts here is brought in. What follows an "of" is part of another thing."""
    has_article = _role(words, at - 1) == "article"
    lead = _role(words, at - 1 - has_article)
    if lead == "link":
        return ""
    if not has_article:
        return "bare"
    if words[at - 1].number:  # "a", "un", "une"
        return "new"
    return "scenery" if lead in ("place", "near", "side") else "known"


def _is_verb(words: Sequence[Word], at: int, language: Language) -> bool:
    """Or whatever else says something of a thing, as "wet" in "the walls are wet"."""
    word, before, after = words[at], _role(words, at - 1), _role(words, at + 1)
    if before == "article" or word.number:
        return False
    if after == "article" or before in ("be", "not"):
        return True
    if language.describers_lead:
        return before == "filler" or (word.form.conjugated and after != CONTENT)
    return word.form.conjugated and (before != CONTENT or not word.form.describes)


def _role(words: Sequence[Word], at: int) -> str:
    return words[at].role if 0 <= at < len(words) else STOP
