"""Whether one word that was said is a word of the key."""

from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from engine.words.forms import Form, form_of, is_real, same_word
from engine.words.kin import kin
from engine.words.language import Language, rewrite

# The codes of Reasons, best first.
SURE = ("exact", "form", "typo")
DOUBTFUL = ("unclear", "neighbour", "family")

_LONGEST_WORD = 25


def likeness(key: Form, said: Form, language: Language) -> str | None:
    """One of SURE or DOUBTFUL, or None for another word."""
    if key.plain == said.plain:
        return "exact"
    if same_word(key, said, language):
        return "form"
    if not (key.plain.isalpha() and said.plain.isalpha()) or min(len(key.plain), len(said.plain)) < 3:
        return None
    edits = OSA.distance(key.plain, said.plain)
    if not said.real and (slip := _misspelling(key, said, edits, language)):
        return slip
    if edits == 1:
        return "neighbour"
    return None if kin(key, said, language) == "clear" else "family"


def _misspelling(key: Form, said: Form, edits: int, language: Language) -> str | None:
    """Only for what is not a word: a real word is never a typo."""
    size = max(len(key.plain), len(said.plain))
    if edits == 1:
        return "typo"
    sounds = OSA.distance(_sound(key.plain, language), _sound(said.plain, language))
    if edits <= 3 and edits * 2 < size <= _LONGEST_WORD:
        nearer = _neighbours(said.plain, language)
        if any(same_word(key, form_of(word, language), language) for word in nearer):
            return "typo"
        if not nearer and size >= 3 * edits:
            return "typo"
    if edits * 2 <= size or (sounds <= 1 and edits < size - 1):
        return "unclear"
    return None


@lru_cache(maxsize=2048)
def _sound(plain: str, language: Language) -> str:
    return rewrite(plain, language.sounds)


@lru_cache(maxsize=256)
def _neighbours(plain: str, language: Language) -> frozenset[str]:
    """The real words one edit away."""
    edited = set()
    for start, end in ((plain[:cut], plain[cut:]) for cut in range(len(plain) + 1)):
        edited |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        edited |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    return frozenset(word for word in edited if is_real(word, language))
