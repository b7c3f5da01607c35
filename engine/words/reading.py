"""Text as a row of words and punctuation, each with its part in the sentence."""

import re
import unicodedata
from dataclasses import replace

from engine.text import fold
from engine.words.figures import with_numbers
from engine.words.forms import form_of
from engine.words.language import Language, lower
from engine.words.numerals import DIGITS, Number, in_digits
from engine.words.word import COMMA, CONTENT, Word

_TOKEN = re.compile(
    rf"""(?P<digits>{DIGITS})(?:\.?(?P<mark>[^\W\d_]+))?(?:[.,:/](?=\d))?
    |(?P<possessive>(?<=\w)'s\b)|(?P<word>[^\W\d_]+)
    |(?P<stop>[.!?…])|(?P<comma>[,;:()\n—–]|\s-\s)|(?P<and>[&+])|(?P<or>[/|]|(?<=(?<![\d-])\d)-(?=\d(?![\d-])))""",
    re.VERBOSE | re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘´`ʼ", "'") | dict.fromkeys("‐‑", "-") | dict.fromkeys("\u00ad\u200b\u200c\u200d\ufeff")
)
_NUMERO = re.compile(r"\bn\.?[º°]|№", re.IGNORECASE)
_LONGEST_PHRASE = 6


def read(text: str, language: Language) -> list[Word]:
    words = with_numbers(_with_roles(_split(text, language), language), language)
    for at, word in enumerate(words):
        if at and _may_be_reversed(words[at - 1], word, language):
            words[at] = replace(word, prefixed=True)
        elif at and word.is_content and words[at - 1].role == "article":
            ends = at + 1 == len(words) or words[at + 1].role not in (CONTENT, "talk", COMMA, "and")
            leads = not language.describers_lead and word.form.roots.isdisjoint(language.describers)
            words[at] = replace(word, noun=ends or leads)
    return words


def _split(text: str, language: Language) -> list[Word]:
    words: list[Word] = []

    def add(typed: str, role: str = CONTENT, number: Number | None = None) -> None:
        words.append(Word(typed, form_of(lower(typed), language), role, number, tied=tied))

    text, end = _NUMERO.sub("No.", unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))), 0
    gaps = ("", "")  # before the last token, and before this one
    for token in _TOKEN.finditer(text):
        gaps, end = (gaps[1], text[end : token.start()]), token.end()
        tied = gaps[1] == "-" or bool(token["digits"] and text.endswith("/", 0, token.start()))
        if digits := token["digits"]:
            ordinal = fold(token["mark"] or "") in language.ordinal_marks and token["mark"] not in "AEO"
            add(token[0].rstrip(".,:/") if ordinal else digits, number=in_digits(digits, ordinal))
            if token["mark"] and not ordinal:
                add(token["mark"])
        elif token["word"] and words and _is_reversal(words[-1], token["word"], gaps, language):
            add(words.pop().typed + token["word"])
        elif token["word"]:
            add(token["word"])
        elif token["possessive"]:
            words[-1:] = [replace(word, owner=True) for word in words[-1:]]
        elif token[0].strip() in ("-", "–", ".") and words and words[-1].form.plain in language.never_alone:
            continue  # "un - locked"
        elif not (token["stop"] and words and _is_abbreviation(words[-1], text[end : end + 1], language)):
            add(token[0], str(token.lastgroup))
    return words


def _is_reversal(last: Word, word: str, gaps: tuple[str, str], language: Language) -> bool:
    """Whether this word and the last are a word and an affix that reverses it: "un-locked", "head less"."""
    first, second = lower(last.typed), lower(word)
    prefixed = fold(first) in language.reversing and gaps[0] != "-"  # not "mother-in-law"
    if not (prefixed or (second in language.lacking and first.isalpha())) or (second,) in language.roles:
        return False
    real = form_of(first + second, language).real
    if gaps[1] == "-":
        return real or len(first) > 1
    return (first,) not in language.roles and (real or first in language.never_alone)


def _may_be_reversed(last: Word, word: Word, language: Language) -> bool:
    """A small word may be a prefix that came loose: "in visible", but not "in doors" or "des armes"."""
    first = last.form.plain
    if len(first) < 2 or first not in language.reversing or not word.form.describes:
        return False
    return first + word.form.plain in language.lexicon


def _is_abbreviation(word: Word, following: str, language: Language) -> bool:
    plain = word.form.plain
    initial = len(plain) == 1 and (plain not in "ivx" or following.isalpha())  # "Ward X." ends a sentence
    return plain.isalpha() and (initial or (plain in language.same and not set(plain) & set("ioue")))


def _with_roles(words: list[Word], language: Language) -> list[Word]:
    """The longest listed phrase wins, so "not sure" is no negation."""
    texts = [lower(word.typed) for word in words]
    cast: list[Word] = []
    while (at := len(cast)) < len(words):
        phrases = (tuple(texts[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in language.roles), ())
        role = language.roles.get(phrase) or _mistyped_role(words[at], language)
        if role == "noun":
            cast += [replace(words[at], role=language.roles.get(phrase[:1], CONTENT)), words[at + 1]]
        else:
            cast += [replace(word, role=role) for word in words[at : at + max(len(phrase), 1)]]
    return cast


def _mistyped_role(word: Word, language: Language) -> str:
    """Two swapped letters leave a small word what it was: "teh", "nto"."""
    text = word.form.plain
    if word.form.real or not 3 <= len(text) <= 7:
        return word.role
    swaps = (text[:at] + text[at + 1] + text[at] + text[at + 2 :] for at in range(len(text) - 1))
    return next((language.roles[swap,] for swap in swaps if (swap,) in language.roles), word.role)
