"""What the lexicon and the endings tell of one word: whether it is real, and what it is a form of."""

from dataclasses import dataclass
from functools import lru_cache

from engine.text import fold
from engine.words.language import Changes, Language

_SHORTEST_BASE = 3


@dataclass(frozen=True)
class Form:
    plain: str
    real: bool
    roots: frozenset[str]  # itself and its dictionary forms, without accents
    describes: bool  # an adjective, participle or adverb, as far as its shape shows
    conjugated: bool

    @property
    def names_a_thing(self) -> bool:
        return not (self.describes or self.conjugated)


@lru_cache(maxsize=2048)
def form_of(text: str, language: Language) -> Form:
    plain = fold(text)
    spellings = language.lexicon.spellings(plain)
    if text != plain and text in spellings:
        spellings = [text]  # an accent that was typed is meant; one left out may be anywhere
    lemmas = {language.lexicon.lemma(spelling) or spelling for spelling in spellings}
    bases = {base for s in spellings for base in _changed(s, language.inflections, language)}
    roots = {plain, *map(fold, lemmas | bases)}
    roots |= {
        variant
        for root in roots
        for pattern, replacement in language.variants
        if spellings and (variant := pattern.sub(replacement, root)) != root and variant in language.lexicon
    }
    describes = not roots.isdisjoint(language.describers) or any(
        (len(word) > 4 and word.endswith(language.describing))
        or _changed(word, language.describing_if, language)
        for word in spellings
    )
    plural = plain.endswith(language.plural) and all(len(lemma) < len(plain) for lemma in lemmas)
    conjugated = bool(lemmas) and not plural and plain not in map(fold, lemmas)
    return Form(plain, is_real(plain, language), frozenset(roots), describes, conjugated)


def is_real(plain: str, language: Language) -> bool:
    if plain in language.lexicon or plain in language.unlisted:
        return True
    bases = (plain.removesuffix(ending) for ending in language.attached if plain.endswith(ending))
    return any(len(base) > 3 and base[-1] in "reo" and base in language.lexicon for base in bases)


def same_word(one: Form, other: Form, language: Language) -> bool:
    """Whether they are forms or spellings of one word."""
    if other.plain in language.apart.get(one.plain, ()):
        return False
    return not one.roots.isdisjoint(other.roots) or any(
        not other.roots.isdisjoint(language.same.get(root, ())) for root in one.roots
    )


def _changed(word: str, changes: Changes, language: Language) -> list[str]:
    """The real words that come of changing this one's ending."""
    made = (word.removesuffix(old) + new for old, new in changes if word.endswith(old))
    return [base for base in made if len(base) >= _SHORTEST_BASE and language.lexicon.lemma(base) == base]
