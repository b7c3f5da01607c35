"""Finding the numbers in a row of words, so that each is one word."""

from collections.abc import Sequence
from dataclasses import replace

from engine.words import numerals
from engine.words.forms import form_of
from engine.words.language import Language, lower
from engine.words.numerals import Number
from engine.words.word import COMMA, CONTENT, STOP, Word

_AFTER_A_NAME = (COMMA, STOP, "and", "or", "place", "link", "near", "side")


def with_numbers(words: Sequence[Word], language: Language) -> list[Word]:
    words = _signed(_phrased(_named(words, language), language), language)
    return [_as_hour(words, at) for at in range(len(words))]


def _named(words: Sequence[Word], language: Language) -> list[Word]:
    # "Uña" is not the article "una", and so not the number one.
    plains = [
        lower(w.typed) if w.is_content and (w.form.plain,) in language.roles else w.form.plain for w in words
    ]
    merged, at = [], 0
    while at < len(words):
        number, size = numerals.in_words(plains[at : at + numerals.MOST_WORDS], language)
        if size > 1:
            merged.append(_one(words[at : at + size], number, language))
        elif number:
            merged.append(replace(words[at], number=number))
        elif number := _roman(words, at, language):
            merged.append(replace(words[at], role=CONTENT, number=number))
        else:
            merged.append(words[at])
        at += max(size, 1)
    return merged


def _roman(words: Sequence[Word], at: int, language: Language) -> Number | None:
    """Some are also words: I, X, "vi", "mix". Those count only after the thing that they number."""
    word = words[at]
    number = numerals.in_roman(word.form.plain, language)
    if number is None or (number.ordinal and not word.typed[:2].isupper() and word.form.real):
        return None  # "XIVe" and "Ier", but not "vie"
    plainly = word.typed[:2].isupper() or not word.form.common or set(word.form.plain) <= set("ivx")
    if word.is_content and len(word.typed) > 1 and plainly:
        return number
    if not (at and set(word.form.plain) <= set("ivx")):
        return None
    before, after = words[at - 1], words[at + 1] if at + 1 < len(words) else None
    if not (before.is_content or before.form.plain in language.signs):
        return None
    if after is None or after.role in _AFTER_A_NAME:
        return number
    named = before.typed.istitle() and before.is_thing and word.typed.isupper()
    return number if named and (word.is_content or after.is_thing or after.role == "be") else None


def _phrased(words: Sequence[Word], language: Language) -> list[Word]:
    # "10/31" is a date, and no time.
    parts = [(word.form.plain, None if word.tied and word.typed.isdigit() else word.number) for word in words]
    merged, at = [], 0
    while at < len(words):
        shapes = language.phrases if any(number for _, number in parts[at : at + 3]) else ()
        found = ((numerals.in_phrase(s, parts[at : at + len(s)], language), len(s)) for s in shapes)
        fitting = (
            (n, size) for n, size in found if n and (n.value or not _counts(words, at + size - 1, language))
        )
        number, size = next(fitting, (None, 1))
        merged.append(_one(words[at : at + size], number, language) if number else words[at])
        at += size
    return merged


def _counts(words: Sequence[Word], at: int, language: Language) -> bool:
    """Whether this is a number of things, and so ends no time: "la sala dos y tres ratas"."""
    following = words[at + 1 : at + 2] if words[at].number else ()
    return any(word.is_thing and word.form.plain.endswith(language.plural) for word in following)


def _signed(words: Sequence[Word], language: Language) -> list[Word]:
    """The "No." of "Cell No. 4" neither denies nor ends anything."""
    kept: list[Word] = []
    for word in words:
        dotted = len(kept) > 1 and kept[-1].typed == "." and len(kept[-2].typed) <= 3
        at = len(kept) - 1 - dotted
        if word.number and not word.is_small and kept and kept[at].form.plain in language.signs:
            follows_noun = at > 0 and kept[at - 1].is_thing
            if word.typed[0].isdigit() or follows_noun or not kept[at].is_small:  # but "no two dolls"
                kept[at:] = [replace(kept[at], role="talk", sign=True)]
        kept.append(word)
    return kept


def _as_hour(words: Sequence[Word], at: int) -> Word:
    """A number that counts nothing and names nothing may be a time: "stopped at three"."""
    word, number = words[at], words[at].number
    if not number or number.value is None or number.time is not None or number.ordinal is not False:
        return word
    names = at > 0 and (words[at - 1].is_thing or words[at - 1].sign)
    counts = at + 1 < len(words) and words[at + 1].is_content
    return (
        word
        if names or counts
        else replace(word, number=replace(number, time=numerals.time_of(number.value)))
    )


def _one(words: Sequence[Word], number: Number | None, language: Language) -> Word:
    typed = " ".join(word.typed for word in words)
    return Word(typed, form_of(lower(typed), language), CONTENT, number)
