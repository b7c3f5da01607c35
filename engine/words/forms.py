"""What the lexicon and the endings tell of one word: whether it is real, and what it is a form of."""

from dataclasses import dataclass
from functools import lru_cache

from engine.text import fold
from engine.words.language import Changes, Language, Rewrites


@dataclass(frozen=True)
class Form:
    plain: str
    real: bool  # with whatever accents
    well_spelt: bool  # with these
    common: bool  # it or its dictionary form is in everyday use
    lemmas: frozenset[str]  # itself and its dictionary forms, in either spelling and without accents
    roots: frozenset[str]  # those, and what its ending suggests
    unaccented_roots: frozenset[str]  # those, and what it would be with accents: "tombe" may be "tombé"
    describes: bool  # an adjective, participle or adverb, as far as its shape shows
    conjugated: bool
    accented: frozenset[str]  # itself and its dictionary forms, with the accents that it has or must have


@lru_cache(maxsize=2048)
def form_of(text: str, language: Language) -> Form:
    plain = fold(text)
    spellings = language.lexicon.spellings(plain)
    well_spelt = text in spellings or (not spellings and _is_real(plain, language))
    likeliest = [text] if text in spellings else spellings
    lemmas = {fold(_lemma(word, language) or word) for word in likeliest}
    roots = _roots(plain, likeliest, language)
    left_out = text == plain and spellings != likeliest  # an accent that was typed is meant
    describes = not roots.isdisjoint(language.describers) or any(
        (len(word) > 4 and word.endswith(language.describing))
        or _changed(word, language.describing_if, language)
        for word in likeliest
    )
    plural = plain.endswith(language.plural) and all(len(lemma) < len(plain) for lemma in lemmas)
    conjugated = bool(lemmas) and not (plural or plain in lemmas or plain in language.plural)
    return Form(
        plain=plain,
        real=bool(spellings) or well_spelt,
        well_spelt=well_spelt,
        common=plain in language.unlisted
        or any(word in language.lexicon.common for word in (plain, *lemmas)),
        lemmas=frozenset({plain, *_with_variants(lemmas, language)}),
        roots=roots,
        unaccented_roots=_roots(plain, spellings, language) if left_out else roots,
        describes=describes,
        conjugated=conjugated,
        accented=frozenset({*(likeliest or [text]), *(_lemma(word, language) for word in likeliest)} - {""}),
    )


@lru_cache(maxsize=2048)
def _lemma(word: str, language: Language) -> str:
    """simplemma is slow to find that it lacks a word, and the lexicon is quick."""
    return language.lexicon.lemma(word) if fold(word) in language.lexicon else ""


def _is_real(plain: str, language: Language) -> bool:
    return plain in language.lexicon or plain in language.unlisted or bool(_built_on(plain, language))


def same_word(key: Form, said: Form, language: Language) -> bool:
    """Whether they are forms or spellings of one word."""
    if differ_by_enye(key, said, language):
        return False
    set_apart = language.apart.get(key.plain) or language.apart.get(key.plain.removesuffix("s")) or ()
    if said.plain in set_apart or said.plain.removesuffix("s") in set_apart:
        return False
    heard = said.unaccented_roots
    return any(root in heard or not heard.isdisjoint(language.same.get(root, ())) for root in key.roots)


def differ_by_enye(one: Form, other: Form, language: Language) -> bool:
    """Whether an ñ makes them two words: "cuña" and "cuna", but not "muñeca" and "muneca"."""
    if language.without_enye.isdisjoint(one.accented | other.accented):
        return False
    bare = [form for form in (one, other) if not any("ñ" in word for word in form.accented)]
    return len(bare) == 1 and not language.without_enye.isdisjoint(bare[0].accented)


def _roots(plain: str, spellings: list[str], language: Language) -> frozenset[str]:
    bases = {*(_lemma(word, language) for word in spellings), *_built_on(plain, language)} - {""}
    changed = set(spellings)
    for _ in range(3):  # "brûlées", "brûlée", "brûlé", "brûler"
        changed = {base for word in changed for base in _changed(word, language.inflections, language)}
        bases |= changed
    agreeing = {base for word in spellings for base in _changed(word, language.agreements, language)}
    bases |= {base for base in agreeing if fold(base) in language.describers}
    return frozenset({plain, *_with_variants(set(map(fold, bases)), language)})


def _with_variants(words: set[str], language: Language) -> set[str]:
    return words | {variant for word in words for variant in _rewritten(word, language.variants, language)}


def _built_on(plain: str, language: Language) -> list[str]:
    return _rewritten(plain, language.built, language)


def _rewritten(plain: str, rewrites: Rewrites, language: Language) -> list[str]:
    """The real words that one of the patterns makes of this one."""
    made = (pattern.sub(new, plain) for pattern, new in rewrites)
    return [word for word in made if word != plain and word in language.lexicon]


def _changed(word: str, changes: Changes, language: Language) -> list[str]:
    """The real words that come of changing this one's ending."""
    if word.endswith("ss"):
        return []  # a princess is not several princes
    stems = ((word.removesuffix(old), new) for old, new in changes if word.endswith(old))
    made = (stem + new for stem, new in stems if len(stem) >= language.shortest_stem)
    return [base for base in made if _lemma(base, language) or _is_unlemmatised(base, language)]


def _is_unlemmatised(word: str, language: Language) -> bool:
    """A common word that only the frequency list has, such as "savon". Its shortest ones are mostly noise."""
    return len(word) > 4 and word in language.lexicon.common.spellings(fold(word))
