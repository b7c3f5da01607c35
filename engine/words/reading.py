"""Text as a row of words and punctuation, each with its part in the sentence."""

import re
import unicodedata
from dataclasses import dataclass, replace

from engine.text import fold
from engine.words.forms import Form, form_of
from engine.words.language import Language, lower
from engine.words.numerals import Number, read_number

# Roles besides those in the languages' files.
CONTENT, COMMA, STOP = "content", "comma", "stop"

_TOKEN = re.compile(
    r"""(?P<digits>\d{1,3}(?:[.,]\d{3})+(?!\d)|\d+)(?:\.?(?P<mark>[^\W\d_]+))?(?:[.,:/](?=\d))?
    |(?P<possessive>(?<=\w)'s\b)|(?P<word>[^\W\d_]+)
    |(?P<stop>[.!?…])|(?P<comma>[,;:()\n—–]|\s-\s)|(?P<and>[&+])|(?P<or>[/|]|(?<=(?<![\d-])\d)-(?=\d(?![\d-])))""",
    re.VERBOSE | re.IGNORECASE,
)
_TYPOGRAPHY = str.maketrans(dict.fromkeys("’‘´`ʼ", "'") | dict.fromkeys("\u00ad\u200b\u200c\u200d\ufeff"))
_LONGEST_PHRASE = 6


@dataclass(frozen=True)
class Word:
    typed: str
    form: Form
    role: str
    number: Number | None = None
    noun: bool = False  # by its place after an article, whatever its shape
    owner: bool = False  # the nurse in "nurse's cap"

    @property
    def is_content(self) -> bool:
        return self.role == CONTENT

    @property
    def is_small(self) -> bool:
        """Grammar or punctuation. Talk is not: "saw" and "can" mean nothing in passing, but may be a key."""
        return self.role not in (CONTENT, "talk", "side")

    @property
    def is_thing(self) -> bool:
        return (
            self.is_content
            and self.number is None
            and (self.noun or not (self.form.describes or self.form.conjugated))
        )


def read(text: str, language: Language) -> list[Word]:
    words = _with_numbers(_with_roles(_split(text, language), language), language)
    for at, word in enumerate(words):
        if at and word.is_content and words[at - 1].role == "article":
            ends = at + 1 == len(words) or words[at + 1].role not in (CONTENT, "talk", COMMA, "and")
            leads = not language.describers_lead and word.form.roots.isdisjoint(language.describers)
            words[at] = replace(word, noun=ends or leads)
    return words


def _split(text: str, language: Language) -> list[Word]:
    words: list[Word] = []

    def add(typed: str, role: str = CONTENT, number: Number | None = None) -> None:
        words.append(Word(typed, form_of(lower(typed), language), role, number))

    for token in _TOKEN.finditer(unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))):
        if digits := token["digits"]:
            ordinal = fold(token["mark"] or "") in language.ordinal_marks and token["mark"] not in "AEO"
            number = Number(int(re.sub("[.,]", "", digits)), ordinal)
            add(token[0].rstrip(".,:/") if ordinal else digits, number=number)
            if token["mark"] and not ordinal:
                add(token["mark"])
        elif token["word"]:
            add(token["word"])
        elif token["possessive"]:
            words[-1:] = [replace(word, owner=True) for word in words[-1:]]
        elif not (token["stop"] and words and _is_abbreviation(words[-1], language)):
            add(token[0], str(token.lastgroup))
    return words


def _is_abbreviation(word: Word, language: Language) -> bool:
    plain = word.form.plain
    return plain.isalpha() and (len(plain) == 1 or (plain in language.same and not set(plain) & set("ioue")))


def _with_roles(words: list[Word], language: Language) -> list[Word]:
    """The longest listed phrase wins, so "not sure" is no negation."""
    texts = [lower(word.typed) for word in words]
    cast: list[Word] = []
    while (at := len(cast)) < len(words):
        phrases = (tuple(texts[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((phrase for phrase in phrases if phrase in language.roles), ())
        role = language.roles.get(phrase) or _mistyped_role(words[at], language)
        if role == "noun":
            cast += [replace(words[at], role=language.roles[phrase[:1]]), words[at + 1]]
        elif texts[at] in ("no", "n") and "".join(texts[at + 1 : at + 3]).lstrip(".")[:1].isdigit():
            cast += [
                replace(word, role="talk") for word in words[at : at + 1 + (texts[at + 1] == ".")]
            ]  # No. 5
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


def _with_numbers(words: list[Word], language: Language) -> list[Word]:
    plains = [word.form.plain for word in words]
    merged, at = [], 0
    while at < len(words):
        number, size = read_number(plains[at:], language)
        if size > 1:
            typed = " ".join(word.typed for word in words[at : at + size])
            merged.append(Word(typed, form_of(lower(typed), language), CONTENT, number))
        else:
            merged.append(replace(words[at], number=number) if number else words[at])
        at += max(size, 1)
    return merged
