"""Whether one word that was said is a word of the key."""

import re
from functools import lru_cache
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from engine.words.forms import Form, differ_by_enye, form_of, same_word
from engine.words.kin import is_derived
from engine.words.language import Language, rewrite
from engine.words.slips import cost

# The codes of Reasons, best first.
SURE = ("exact", "form", "typo", "also")
DOUBTFUL = ("synonym", "unclear", "neighbour", "family")

_LONGEST_WORD = 25
_MOST_EDITS = 4
_ENDING = 4  # letters
_VOWELS = re.compile("[aeiouy]+")

# Costs, on the scale of slips.py.
_OTHER_FORM = 0.1  # added when the slip is for another form of the key: "candels" for "candle"
_SAME_SOUND = 0.5
_WRONG_ENDING = 1.2
_CONJUGATED = 0.2  # added to a rival, as most forms of most verbs are rare
_UNLIKELY = 0.25  # added to a rival for being rare, and for beginning with another letter
_CONFUSABLE = 1.05  # up to here, even a real word is doubtful
_PADDED = 1.65  # the same, when it is the longer of the two and is rare


@lru_cache(maxsize=4096)
def likeness(key: Form, said: Form, language: Language) -> str | None:
    """One of SURE or DOUBTFUL, or None for another word."""
    if key.plain == said.plain:
        return "neighbour" if differ_by_enye(key, said, language) else "exact"
    edits = OSA.distance(key.plain, said.plain)
    if same_word(key, said, language):
        return "neighbour" if edits == 1 and _only_guessed(key, said) else "form"
    if not (key.plain.isalpha() and said.plain.isalpha()) or min(len(key.plain), len(said.plain)) < 3:
        return None
    if max(len(key.plain), len(said.plain)) > _LONGEST_WORD:
        return "unclear" if edits <= _MOST_EDITS else None
    if _reverses(key, said, language) or _reverses(said, key, language):
        return "family" if len(said.plain) > len(key.plain) else "neighbour" if edits == 1 else None
    near = edits <= min(_MOST_EDITS, len(key.plain) // 2 + 1)
    if near and _may_be_typo(key, said, language) and _is_typo(key, said, language):
        return "typo"
    if edits == 1 and said.real:
        return "neighbour"
    if is_derived(said, key, language):
        return "family"
    if sounds_like(key.plain, said.plain, language):
        return "unclear"
    if said.real:
        return "unclear" if near and _is_confusable(key.plain, said, edits, language) else None
    return "unclear" if _resembles(key.plain, said.plain, edits, language) else None


def is_meant(key: Form, said: Form, language: Language) -> bool:
    """Whether it is surely that word. Quicker than `likeness`, as most pairs are nothing alike."""
    close = OSA.distance(key.plain, said.plain) <= (0 if said.real else 2) or same_word(key, said, language)
    return close and likeness(key, said, language) in SURE


def sounds_like(one: str, other: str, language: Language) -> bool:
    """Whether dictation could have written one for the other."""
    return other in language.homophones.get(one, ()) or _spoken(one, language) == _spoken(other, language)


def _reverses(base: Form, word: Form, language: Language) -> bool:
    """Whether it is the other with an affix such as "un" or "less", even if no dictionary has it."""
    if len(word.plain) <= len(base.plain) or base.plain[:2] not in word.plain:
        return False
    rests = (
        *(word.plain.removeprefix(prefix) for prefix in language.reversing if len(prefix) > 1),
        *(word.plain.removesuffix(suffix) for suffix in language.lacking),
    )
    return any(rest in base.roots for rest in rests if rest != word.plain)


def _only_guessed(key: Form, said: Form) -> bool:
    """Whether nothing joins them but a third word that their endings suggest: "restent" and "restant"."""
    direct = key.plain in said.unaccented_roots or said.plain in key.roots
    return not (direct or key.lemmas & said.lemmas) and bool(key.roots & said.unaccented_roots)


def _may_be_typo(key: Form, said: Form, language: Language) -> bool:
    """An everyday word is never a typo. A rare one may be, as the lexicon lists misspellings: "argullosa".

    A new ending makes another word, though: "microscopy" is no slip for "microscope".
    """
    if not said.real:
        return True
    if said.common or not key.common or any(root in language.lexicon.common for root in said.roots):
        return False
    by_ear = _sound(key.plain, language) == _sound(said.plain, language)
    return (by_ear and said.plain[-1] in key.plain[-2:]) or said.plain.endswith(key.plain[-_ENDING:])


def _is_typo(key: Form, said: Form, language: Language) -> bool:
    """Whether the slip is a likely one, and not much likelier as a slip for some other word.

    A longer key is allowed a worse slip, and more of the benefit of the doubt.
    A rare real word is allowed only the slightest.
    """
    size = len(key.plain)
    allowance = min(0.1 * size - 0.09, 0.81) if said.real else min(max(0.6 * size - 1.19, 0.71), 2.81)
    benefit = 0.12 * size - 0.29
    nearby = [form_of(word, language) for word in _neighbours(said.plain, language) - {said.plain}]
    forms = key.roots | {form.plain for form in nearby if same_word(key, form, language)}
    slip = min(_slip(word, said.plain, language) + _OTHER_FORM * (word != key.plain) for word in forms)
    if size > 4 and said.plain.startswith(key.plain[:-1]) and len(said.plain) <= size + 2:
        slip = min(slip, _WRONG_ENDING)
    return slip <= allowance and all(
        slip <= cost(rival.plain, said.plain, language) + _handicap(rival, said) + benefit
        for rival in nearby
        if rival.plain not in forms
    )


def _handicap(rival: Form, said: Form) -> float:
    unlikely = (not rival.common) + (rival.plain[0] != said.plain[0])
    return _CONJUGATED * rival.conjugated + _UNLIKELY * unlikely


def _is_confusable(key: str, said: Form, edits: int, language: Language) -> bool:
    """Whether a real word is so like the key that it may have been written by mistake."""
    same_start = key[0] == said.plain[0]
    if same_start and not said.well_spelt and edits * 2 < len(key):
        return True
    if not said.common and key[:3] == said.plain[:3] and edits * 3 <= len(key):
        return True
    padded = same_start and not said.common and 3 < len(key) < len(said.plain)
    return _slip(key, said.plain, language) <= (_PADDED if padded else _CONFUSABLE)


def _resembles(key: str, said: str, edits: int, language: Language) -> bool:
    """Whether a poor speller might have meant the key."""
    ours, theirs = (_VOWELS.sub("a", _sound(word, language)) for word in (key, said))
    allowed = len(ours) // (2 if ours[:1] == theirs[:1] else 4)
    return edits * 2 <= max(len(key), len(said)) or OSA.distance(ours, theirs) <= allowed


def _slip(meant: str, typed: str, language: Language) -> float:
    return _SAME_SOUND if _sound(meant, language) == _sound(typed, language) else cost(meant, typed, language)


@lru_cache(maxsize=2048)
def _sound(plain: str, language: Language) -> str:
    return rewrite(plain, language.sounds)


@lru_cache(maxsize=2048)
def _spoken(plain: str, language: Language) -> str:
    return rewrite(plain, language.spoken)


@lru_cache(maxsize=256)
def _neighbours(plain: str, language: Language) -> frozenset[str]:
    """The real words one edit away."""
    edited = set()
    for start, end in ((plain[:cut], plain[cut:]) for cut in range(len(plain) + 1)):
        edited |= {start + end[1:], start + end[1:2] + end[:1] + end[2:]}
        edited |= {start + letter + rest for letter in ascii_lowercase for rest in (end, end[1:])}
    return frozenset(word for word in edited if word in language.lexicon or word in language.unlisted)
