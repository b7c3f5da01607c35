"""Whether a word that is spelt like a noun of the key was used as that noun, and not as a verb or grammar."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

from engine.words.language import Language, lower, rewrite
from engine.words.word import COMMA, CONTENT, STOP, Word

Use = Literal["noun", "unsure", "grammar"]

_BREAKS = (COMMA, STOP, "and", "or")
_PREPOSITIONS = ("place", "near", "side", "link")
_LONGEST_PHRASE = 4


def use_of(key: Sequence[Word], at: int, words: Sequence[Word], place: int, language: Language) -> Use:
    """How `words[place]` was used, given that it looks like the noun `key[at]`."""
    if len(words) == 1:
        return "noun"
    word, before, after = words[place], _role(words, place - 1), _role(words, place + 1)
    follows_as_in_key = _shares_neighbour(key, at, words, place, -1)
    if word.is_content:
        if not language.actions.isdisjoint(key[at].form.roots):
            return "noun"  # "a scream" is "someone screaming"
        misplaced = not follows_as_in_key and _has_verb_place(key[at], words, place, language)
        if not (language.describers_lead or key[at].is_thing):  # the key itself may be the verb: "respire"
            return "unsure" if misplaced and after == "article" else "noun"
        return "unsure" if misplaced or _has_verb_shape(key[at], word, language) else "noun"
    has_article = before == "article" and (after != "article" or word.role == "talk")  # not "un de ces rats"
    ends_compound = follows_as_in_key and before == CONTENT  # "a watering can drips"
    if has_article or ends_compound or _shares_neighbour(key, at, words, place, 1):
        return "noun"
    if governs(words, place):
        return "grammar"
    alone = before in _BREAKS and after in _BREAKS
    described = before == CONTENT and (word.role == "talk" or words[place - 1].number)  # "a rusty saw"
    return "noun" if alone or described or follows_as_in_key else "unsure"


def governs(words: Sequence[Word], at: int) -> bool:
    """Whether a noun phrase follows, as it follows an article, a preposition or a verb."""
    following = takewhile(lambda word: word.is_content, words[at + 1 : at + 1 + _LONGEST_PHRASE])
    return _role(words, at + 1) == "article" or any(word.is_thing for word in following)


def may_be_noun(key: Sequence[Word], at: int, language: Language) -> bool:
    """Whether the main word of a phrase in the key names a thing. In "the baby cries" it does not."""
    word = key[at]
    if len(key) == 1:
        is_participle = word.form.conjugated and word.form.describes
        return not is_participle or word.form.plain.endswith(language.gerund)  # "painting", but not "cracked"
    if word.role == "talk" or at == 0:  # "saw" and "montre" only look like verbs
        return not (word.is_small or word.form.describes)
    has_subject = key[at - 1].is_thing and word.form.plain.endswith(language.plural)
    return word.is_thing and not has_subject and not _has_verb_place(word, key, at, language)


def _has_verb_shape(key: Word, said: Word, language: Language) -> bool:
    """As "ringing" and "rang" have, beside "ring". A key that is shaped like a verb may be one."""
    if (key.form.describes and key.form.conjugated) or key.form.plain.endswith(language.infinitive):
        return False
    spellings = {rewrite(text, language.variants) for text in (lower(key.typed), key.form.plain)}
    if rewrite(lower(said.typed), language.variants) in spellings:
        return False
    is_listed = said.form.plain in language.same.get(key.form.plain, ())  # "oro" and "dorado"
    is_inflected = not (is_listed or said.form.roots.isdisjoint(key.form.roots))
    return is_inflected and (said.form.describes or not said.is_thing)


def _has_verb_place(key: Word, words: Sequence[Word], at: int, language: Language) -> bool:
    """After a pronoun, or after a subject: "they watch", "the phone rings", "la pluie tombe"."""
    if not at:
        return False
    plain, before = words[at].form.plain, words[at - 1]
    if not before.is_content:
        return lower(before.typed) in language.subjects
    start = next((one for one in range(at - 1, -1, -1) if not words[one].is_content), -1)
    has_article = _role(words, start) == "article"
    if not before.is_thing or _role(words, start - has_article) in _PREPOSITIONS:
        return False
    if _role(words, at + 1) == "article":
        return True
    if language.describers_lead:
        is_material = before.form.plain in language.materials  # "the gold rings"
        return has_article and not is_material and plain in (f"{key.form.plain}s", f"{key.form.plain}es")
    may_be_verb = not words[at].form.describes and bool(language.lexicon.lemma(f"{plain}r"))
    return may_be_verb and (has_article or before.typed.istitle())


def _shares_neighbour(key: Sequence[Word], at: int, words: Sequence[Word], place: int, step: int) -> bool:
    """Whether the key has the same word on that side."""
    if not (0 <= at + step < len(key) and 0 <= place + step < len(words)):
        return False
    return not key[at + step].form.roots.isdisjoint(words[place + step].form.roots)


def _role(words: Sequence[Word], at: int) -> str:
    return words[at].role if 0 <= at < len(words) else STOP
