"""Small words and numbers that dictation wrote for their sound-alikes: "too dolls"."""

from collections.abc import Iterator, Sequence
from itertools import product

from engine.words.forms import same_word
from engine.words.language import Language
from engine.words.likeness import sounds_like
from engine.words.matching import Match
from engine.words.numerals import MOST_WORDS, Number, agreement, in_words
from engine.words.terms import Term
from engine.words.word import Word


def dictated(term: Term, words: Sequence[Word], language: Language) -> Iterator[Match]:
    """`likeness` hears the other sound-alikes. Small words are everywhere, so their place counts."""
    for at in term.needed:
        key = term.words[at]
        for said in _misheard_numbers(key.number, words, language) if key.number else ():
            yield Match("unclear", range(at, at + 1), said)
        for place, word in enumerate(words):
            if not (word.is_small or bool(word.number) != bool(key.number) or len(key.typed) < 3):
                continue
            pairs = product(_names(key, language), _names(word, language))
            if any(one != other and sounds_like(one, other, language) for one, other in pairs) and (
                not word.is_small or _stands_in(term, at, words, place, language)
            ):
                yield Match("unclear", range(at, at + 1), range(place, place + 1))


def _misheard_numbers(wanted: Number, words: Sequence[Word], language: Language) -> Iterator[range]:
    """Where it stands in several words, once their sound-alikes are put right: "twenty too"."""
    heard = [(place, part) for place, word in enumerate(words) for part in word.form.plain.split()]
    meant = [min(language.cardinals.keys() & language.homophones.get(p, ()), default=p) for _, p in heard]
    for start, (place, _) in enumerate(heard):
        number, size = in_words(meant[start : start + MOST_WORDS], language)
        is_mended = [part for _, part in heard[start : start + size]] != meant[start : start + size]
        if number and size > 1 and is_mended and agreement(wanted, number):
            yield range(place, heard[start + size - 1][0] + 1)


def _names(word: Word, language: Language) -> list[str]:
    if word.number and word.form.plain.isdigit():
        return [name for name, value in language.cardinals.items() if value == word.number.value and name[2:]]
    return [word.form.plain] if word.form.plain.isalpha() else []


def _stands_in(term: Term, at: int, words: Sequence[Word], place: int, language: Language) -> bool:
    """Whether it comes next to the word that the key has next to it, or where only a noun could."""
    if len(words) == 1 or (place and words[place - 1].role == "article"):
        return True
    return any(
        0 <= at + step < len(term.words)
        and 0 <= place + step < len(words)
        and same_word(term.words[at + step].form, words[place + step].form, language)
        for step in (-1, 1)
    )
