"""Word families: two words are kin when taking off prefixes and suffixes leaves the same stem."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import Prefix

from engine.words.forms import Form, form_of, same_word
from engine.words.language import Groups, Language, lower, rewrite
from engine.words.numerals import agreement
from engine.words.reading import read
from engine.words.verdicts import Kinship

Kin = Literal["related", "maybe", "clear"]

_WORD = re.compile(r"[^\W_]+(?:[-‐‑][^\W_]+)*")
_SHORTEST_STEM = 3
_SURE_STEM = 4
_LONG_START = 6
_LONGEST_SUFFIX = 9


def kinship(card_text: str, answer: str, language: Language) -> Kinship:
    """The closest word of the card, the first of them if several are as close."""
    answers = {form for word in _WORD.findall(lower(answer)) for form in _parts(word, language)}
    if number := _same_number(card_text, answer, language):
        return Kinship("related", number)
    found = Kinship("clear", "")
    for word in dict.fromkeys(_WORD.findall(unicodedata.normalize("NFC", card_text))):
        small = _is_small(lower(word), language)
        verdicts = {
            "clear" if small and part.accented.isdisjoint(other.accented) else _kin(part, other, language)
            for part in _parts(lower(word), language)
            for other in answers
        }
        if "related" in verdicts:
            return Kinship("related", word)
        if "maybe" in verdicts and not found.word:
            found = Kinship("maybe", word)
    return found


def _same_number(card_text: str, answer: str, language: Language) -> str:
    """The card's number that the Answer writes another way. An article is no number here."""
    spelt = [word.number for word in read(answer, language) if word.number]
    for word in read(card_text, language) if spelt else ():
        if word.number and not word.is_small and any(agreement(word.number, other) for other in spelt):
            return word.typed
    return ""


def _kin(one: Form, other: Form, language: Language) -> Kin:
    if one.plain == other.plain and one.well_spelt and other.well_spelt and not one.accented & other.accented:
        return "maybe"  # two words, unless an accent was left out: "côte" and "côté"
    if same_word(one, other, language) or _listed(one, other, language.irregular):
        return "related"
    if _listed(one, other, language.unrelated):
        return "clear"
    if not one.roots.isdisjoint(other.roots):
        return "maybe"  # a form of it, or another word: "left" and "leave"
    if stem := _shared_stem(one, other, language):
        plain = len(stem) > _SURE_STEM or _derives(one, other, language) or _derives(other, one, language)
        return "related" if plain else "maybe"
    built = _is_built_on(one, other, language) or _is_built_on(other, one, language)
    return "maybe" if built or _start_alike(one.plain, other.plain) else "clear"


def is_derived(word: Form, base: Form, language: Language) -> bool:
    """A closer kinship, in which one might be meant as the other: "bloodstain" for "blood"."""
    holds = len(word.plain) > len(base.plain) and any(root[:2] in word.plain for root in base.roots)
    if _listed(word, base, language.irregular) or (holds and _is_built_on(word, base, language)):
        return True
    same_start = word.plain[:_SHORTEST_STEM] == base.plain[:_SHORTEST_STEM]
    return same_start and bool(_shared_stem(word, base, language))


def _listed(one: Form, other: Form, groups: Groups) -> bool:
    return any(not other.roots.isdisjoint(groups.get(root, ())) for root in one.roots)


def _shared_stem(one: Form, other: Form, language: Language) -> str:
    shorter, longer = sorted((one.plain, other.plain), key=len)
    if len(shorter) <= _SURE_STEM and longer == shorter + "e":
        return ""  # "car" and "care", "port" and "porte"
    ours, theirs = _stems(one, language), _stems(other, language)
    shared = [stem for stem in ours.keys() & theirs.keys() if ours[stem] + theirs[stem] <= _reach(stem)]
    return max(shared, key=len, default="")


def _start_alike(one: str, other: str) -> bool:
    """For the suffixes that no list foresees."""
    shared = Prefix.similarity(one, other)
    return shared >= _LONG_START and shared + 3 >= min(len(one), len(other))


def _reach(stem: str) -> int:
    """How many suffixes two words may lose between them: short stems meet by chance."""
    return 2 if len(stem) < _SURE_STEM else 6


def _derives(word: Form, base: Form, language: Language) -> bool:
    """Whether it is the whole of a long enough word and a suffix: sail, sailor."""
    endings = (
        (root, longer.removeprefix(start))
        for root in base.roots
        for start in (root, root.removesuffix("e"))
        for longer in word.roots
        if longer.startswith(start) and len(longer) > len(root)
    )
    return any(
        ending in language.suffixes and len(ending) > 1 and max(len(root), len(ending)) >= _SURE_STEM
        for root, ending in endings
    )


@lru_cache(maxsize=2048)
def _stems(form: Form, language: Language) -> dict[str, int]:
    """What is left after taking off up to three suffixes, with how many were taken."""
    stems: dict[str, int] = {}
    layer = set(form.roots)
    for taken in range(4):
        for stem in layer:
            stems.setdefault(stem, taken)
            stems.setdefault(rewrite(stem, language.stems), taken)
        layer = {
            stem[:cut]
            for stem in layer
            for cut in range(max(_SHORTEST_STEM, len(stem) - _LONGEST_SUFFIX), len(stem))
            if stem[cut:] in language.suffixes
        }
    return stems


def _is_built_on(word: Form, base: Form, language: Language) -> bool:
    """Whether it is the other word after a prefix, or in a compound: unlock, padlock, locksmith."""
    if word.plain[1:] == base.plain:
        return False  # one letter in front is mostly chance: "chat", "achat"
    for root in word.roots:
        for part in base.roots:
            rest = root.removeprefix(part).removesuffix(part)
            if (
                len(part) >= 3
                and rest != root
                and len(rest) >= 3
                and len(root) > 6
                and rest in language.lexicon
            ):
                return True
    return any(
        _stems(base, language).get(stem, 2) < 2 and len(stem) >= _SURE_STEM
        for stem in _unprefixed(word, language)
    )


@lru_cache(maxsize=2048)
def _unprefixed(form: Form, language: Language) -> frozenset[str]:
    return frozenset(
        stem.removeprefix(prefix)
        for stem, taken in _stems(form, language).items()
        for prefix in language.prefixes
        if taken < 2 and stem.startswith(prefix)
    )


def _parts(word: str, language: Language) -> list[Form]:
    """A hyphenated word is one word, and of the family of each of its parts."""
    parts = re.split("[-‐‑]", word)
    kept = [part for part in parts if len(part) > 1 and not _is_small(part, language)]
    return [form_of(text, language) for text in dict.fromkeys(["".join(parts), *kept])]


def _is_small(word: str, language: Language) -> bool:
    return language.roles.get((word,), "talk") not in ("talk", "side")
