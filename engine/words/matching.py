"""Where in a statement each word of a term may have been said."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rapidfuzz.distance import OSA

from engine.words.forms import Form, form_of
from engine.words.language import Language, lower
from engine.words.likeness import DOUBTFUL, SURE, likeness
from engine.words.numerals import Number, agreement
from engine.words.terms import Term
from engine.words.usage import use_of
from engine.words.word import Word

RANKS = (*SURE, *DOUBTFUL)

_LONGEST_COMPOUND = 3


@dataclass(frozen=True)
class Match:
    """Words of a term and the words said for them. A compound is several on one side."""

    code: str
    key: range
    said: range


def candidates(term: Term, words: Sequence[Word], language: Language) -> list[Match]:
    return [*_single(term, words, language), *_compounds(term, words, language), *_halves(term, words)]


def typed(words: Sequence[Word], places: range) -> str:
    return " ".join(words[at].typed for at in places)


def _single(term: Term, words: Sequence[Word], language: Language) -> Iterator[Match]:
    for at, place in product(term.needed, range(len(words))):
        if code := _in_context(term, at, words, place, language):
            yield Match(code, range(at, at + 1), range(place, place + 1))


def _in_context(term: Term, at: int, words: Sequence[Word], place: int, language: Language) -> str | None:
    key, word = term.words[at], words[place]
    code = _compare(key, word, language)
    if code == "neighbour" and word.is_small and key.form.plain == word.form.plain:
        code = "exact"  # an "unas" that is no article can only be "uñas"
    if not code or (word.is_small and word.form.real and code not in ("exact", "form")):
        return None  # "that" is no try at "hat"
    is_label = key.is_small or (word.is_small and (key.number or len(key.typed) < 2))
    if is_label and at == term.needed[-1] != term.needed[0]:
        return code if _ends_alike(term, at, words, place) else None
    if key.number or not (at in term.nouns or (word.is_small and key.is_content)):
        return code
    use = use_of(term.words, at, words, place, language)
    return None if use == "grammar" else "unclear" if use == "unsure" and code in SURE else code


def _ends_alike(term: Term, at: int, words: Sequence[Word], place: int) -> bool:
    """ "A ward" is not "Ward A", and neither is "Ward 1"."""
    key, word = term.words[at].form.plain, words[place].form.plain
    if key != word and any(len(plain) == 1 and plain.isalpha() for plain in (key, word)):
        return False
    follows = place > 0 and not words[place - 1].form.roots.isdisjoint(term.words[at - 1].form.roots)
    opens = place + 1 < len(words) and words[place + 1].role in ("content", "article")
    return follows or not opens


def _compare(key: Word, said: Word, language: Language) -> str | None:
    if key.number and key.form.plain == said.form.plain:
        return "unclear" if not said.number and said.is_small else "exact"  # "Ward I"
    if key.number and said.number:
        is_article = said.is_small and key.number.ordinal is not False  # "a" is one, but not the first
        return None if is_article else agreement(key.number, said.number)
    if key.number and key.number.value is not None and not said.form.real:
        return _misspelt_number(key.number, said.form, language)
    code = likeness(key.form, said.form, language)
    return "unclear" if code == "typo" and said.number else code


def _misspelt_number(number: Number, said: Form, language: Language) -> str | None:
    """It is a typo only if no other number's name is as near."""
    names = language.ordinals if number.ordinal else language.cardinals
    edits = {name: OSA.distance(name, said.plain) for name in names}
    own = min((name for name in names if names[name] == number.value), key=edits.__getitem__, default="")
    code = likeness(form_of(own, language), said, language) if own else None
    rivalled = code == "typo" and any(edits[n] <= edits[own] for n in names if names[n] != number.value)
    return "unclear" if rivalled else code


def _compounds(term: Term, words: Sequence[Word], language: Language) -> Iterator[Match]:
    for said, joined in _joins(words, term.words):
        # "The rapist" is no therapist, and "a la" is no "ala".
        if len(said) > 2 or not (words[said[0]].role == "article" or all(words[at].is_small for at in said)):
            for at in term.needed:
                if code := _compare_joined(term.words[at], joined, words[said.start : said.stop], language):
                    yield Match(code, range(at, at + 1), said)
    for key, joined in _joins(term.words, words):
        for place, word in enumerate(words):
            if code := _compare_joined(
                word, joined, term.words[key.start : key.stop], language, split_key=True
            ):
                yield Match(code, key, range(place, place + 1))


def _halves(term: Term, words: Sequence[Word]) -> Iterator[Match]:
    """A compound whose halves were both said, but apart: "stained with blood" for "bloodstained"."""
    places = {word.form.plain: place for place, word in enumerate(words) if word.is_content}
    for at in term.needed:
        plain = term.words[at].form.plain
        for cut in range(3, len(plain) - 2):
            if plain[:cut] in places and plain[cut:] in places:
                yield Match("unclear", range(at, at + 1), range(places[plain[:cut]], places[plain[:cut]] + 1))


def _joins(words: Sequence[Word], wholes: Sequence[Word]) -> Iterator[tuple[range, str]]:
    """The runs of words that begin with the same letter as one of the wholes."""
    letters = {whole.form.plain[:1] for whole in wholes}
    for size in range(2, _LONGEST_COMPOUND + 1):
        for start in (at for at in range(len(words) - size + 1) if words[at].form.plain[:1] in letters):
            joined = lower("".join(word.typed for word in words[start : start + size]))
            if joined.isalnum():
                yield range(start, start + size), joined


def _compare_joined(
    whole: Word, joined: str, parts: Sequence[Word], language: Language, split_key: bool = False
) -> str | None:
    plain = whole.form.plain
    if plain[:1] != parts[0].form.plain[:1] or abs(len(plain) - len(joined)) > 2:
        return None
    if whole.number and plain != joined:
        return None
    forms = (form_of(joined, language), whole.form)
    code = likeness(*forms, language) if split_key else likeness(*forms[::-1], language)
    if code == "exact":
        return "form"
    # A short part could pass for a slip or an ending, and real words in a row are no typo.
    solid = all(len(part.form.plain) > 2 for part in parts)
    if code == "neighbour" and solid and split_key:
        return "unclear"  # joining may change a letter: "guarda ropa", "guardarropa"
    mistyped = split_key or not all(part.form.real for part in parts)
    plural = plain.rstrip("s") == forms[0].plain.rstrip("s") and len(parts[-1].form.plain) > 1
    return code if (code == "form" and (solid or plural)) or (code == "typo" and solid and mistyped) else None
