"""Where a line names a player or a Character."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from engine.errors import VeladaError
from engine.text import STORY, clean, fold
from engine.words.language import Language, load, lower
from engine.words.notes.tokens import Token, tokens

People = Sequence[Sequence[str]]  # for each person, the names that they go by

_WORD = re.compile(r"[^\W\d_]+|\d+")
_WHOLE, _PART, _MISTYPED = range(3)


@dataclass(frozen=True)
class Mention:
    person: int
    span: range
    flaw: int


def find_protagonist(line: str, people: People, lang: str = "en") -> int:
    """Which of the people the line is about. It refuses to guess between two."""
    words = tokens(clean(line, STORY), lang)
    found = mentions(words, people, load(lang))
    if not found:
        raise VeladaError("no_protagonist")
    # "Nieves, the attic, Bruno's coat" is about Nieves.
    subjects = [one for one in found if not _is_owner(words, one.span)] or found
    persons = {one.person for one in subjects}
    if len(persons) > 1:
        raise VeladaError("several_protagonists")
    return persons.pop()


def mentions(words: Sequence[Token], people: People, language: Language) -> list[Mention]:
    """Where two names claim one word, the longer and better spelt has it. Equals both do."""
    found = [
        mention
        for person, names in enumerate(people)
        for name in names
        for mention in _mentions(words, person, name, language)
        if not _is_a_common_noun(words, mention.span, language)
    ]
    best: dict[int, tuple[int, int]] = {}
    for one in found:
        for at in one.span:
            best[at] = min(best.get(at, _rank(one)), _rank(one))
    return [one for one in found if all(best[at] == _rank(one) for at in one.span)]


def _rank(mention: Mention) -> tuple[int, int]:
    return -len(mention.span), mention.flaw


def _mentions(words: Sequence[Token], person: int, name: str, language: Language) -> Iterator[Mention]:
    parts = _WORD.findall(fold(name))
    for at, token in enumerate(words):
        if parts and [word.plain for word in words[at : at + len(parts)]] == parts:
            # Rene and René may both be playing.
            accented = [lower(word.word.typed) for word in words[at : at + len(parts)]]
            yield Mention(
                person, range(at, at + len(parts)), _WHOLE - (accented == _WORD.findall(lower(name)))
            )
        elif token.word.is_small or len(token.plain) < 3:
            continue
        elif token.plain in parts and (token.word.typed.istitle() or not _is_a_word(token, language)):
            yield Mention(person, range(at, at + 1), _PART)
        elif any(_is_a_slip(token, part, language) for part in (*parts, "".join(parts))):
            yield Mention(person, range(at, at + 1), _MISTYPED)


def _is_a_slip(token: Token, name: str, language: Language) -> bool:
    allowed = 0 if len(name) < 3 else 1 if len(name) < 8 else 2
    if OSA.distance(token.plain, name, score_cutoff=allowed) > allowed:
        return False
    if len(name) == 3:  # "Anna" for Ana, but not "Tim" for Tom
        doubled = token.plain[0] == name[0] and set(token.plain) == set(name)
        return doubled and (token.word.typed.istitle() or not _is_a_word(token, language))
    return not _is_a_word(token, language) or (token.word.typed.istitle() and not token.word.form.common)


def _is_a_word(token: Token, language: Language) -> bool:
    """Whether the dictionary has it in lower case, as it has no mere name."""
    return any(map(language.lexicon.lemma, language.lexicon.spellings(token.plain)))


def _is_a_common_noun(words: Sequence[Token], span: range, language: Language) -> bool:
    """With Rose and Pierre at the table, "a rose" and "un mur de pierre" still name nobody."""
    token = words[span[0]]
    if len(span) > 1 or not token.word.typed.islower() or not _is_a_word(token, language):
        return False
    leads = not span[0] or words[span[0] - 1].clause != token.clause
    following = words[span[0] + 1 : span[0] + 2]
    if token.word.is_small:  # Will, or Sam's friend "Les"
        return not (leads and all(word.clause != token.clause or word.among("ignored") for word in following))
    if leads or any(word.among("ignored", "doing", "reactions") for word in following):
        return False
    before = words[span[0] - 1]
    if before.role == "link":
        return token.plain in language.materials
    describes = token.plain in language.describers or (
        language.describers_lead and before.word.form.describes
    )
    return before.role == "article" or describes


def _is_owner(words: Sequence[Token], span: range) -> bool:
    before = words[span[0] - 1] if span[0] and words[span[0] - 1].clause == words[span[0]].clause else None
    return words[span[-1]].word.owner or (before is not None and before.role == "link")
