"""The words of a line that are no part of its key: names, verbs such as "finds", and remarks."""

import re
from collections.abc import Collection, Iterator, Sequence

from engine.words.language import Language
from engine.words.notes.names import mentions
from engine.words.notes.tokens import PLACES, Token, by_clause

_TIME = re.compile(r"[0-3]?\d ?[:h.] ?(00|15|30|45)|0?[1-3] ?h")


def named(words: Sequence[Token], names: Sequence[str], language: Language) -> set[int]:
    """Also a name that nobody typed in, if it opens "Marta finds a doll"."""
    known = {at for mention in mentions(words, [names], language) for at in mention.span}
    return known | {at for at in range(len(words) - 2) if _is_an_unknown_name(words, at, language)}


def _is_an_unknown_name(words: Sequence[Token], at: int, language: Language) -> bool:
    token, verb, following = words[at : at + 3]
    if (
        not (token.word.typed.istitle() and token.word.is_content)
        or token.lists
        or verb.clause != token.clause
    ):
        return False
    if language.lexicon.lemma(token.word.typed.lower()):
        return verb.among("ignored") and following.among("indefinite") and following.clause == token.clause
    return verb.among("ignored", "doing", "reactions")


def ignored(words: Sequence[Token], names: Collection[int]) -> set[int]:
    found = set(_time(words))
    for at, token in enumerate(words):
        if token.among("ignored"):
            idle = not _is_a_noun(words, at, names)
        elif token.among("doing"):
            idle = _has_a_subject(words, at, names)
        else:
            idle = token.among("particles") and at - 1 in found and words[at - 1].clause == token.clause
        if idle:
            found.add(at)
    return found


def _time(words: Sequence[Token]) -> range:
    """The Scene's Time, with which a note may open."""
    for size in (3, 2, 1):
        typed = "".join(token.gap + token.word.typed for token in words[:size]).strip()
        if len(words) >= size and _TIME.fullmatch(typed.lower()):
            return range(size)
    return range(0)


def _is_a_noun(words: Sequence[Token], at: int, names: Collection[int]) -> bool:
    """ "A bone saw" and "una nota" are things, and the "x" of "rayos x" is no shorthand."""
    token = words[at]
    before = words[at - 1] if at and words[at - 1].clause == token.clause else None
    after = words[at + 1] if at + 1 < len(words) and words[at + 1].clause == token.clause else None
    if token.continues or (after and after.continues) or token.among(*PLACES):
        return True
    if before and before.role == "article" and token.word.is_content and not before.among("ignored"):
        return True
    if not token.among("nouns") or _has_a_subject(words, at, names):
        return False
    return not (after and after.role == "article") and at + 1 not in names


def _has_a_subject(words: Sequence[Token], at: int, names: Collection[int]) -> bool:
    for before in range(at - 1, max(at - 4, -1), -1):
        if words[before].clause != words[at].clause:
            break
        if (before in names and not words[before].word.owner) or words[before].among("pronouns"):
            return True
        if words[before].role != "filler":  # "Nieves se cuela"
            break
    return False


def remarks(words: Sequence[Token], names: Collection[int], idle: Collection[int]) -> Iterator[int]:
    """`idle` are the names and the ignored words."""
    for clause in by_clause(words):
        meant = [at for at in clause if not words[at].word.is_small and at not in idle]
        if all(words[at].among("chatter") for at in meant) and not _is_brought_in(words, clause, meant):
            yield from clause
            continue
        for at in clause:
            if words[at].among("remarks"):
                kept = [one for one in meant if one < at and words[one].among("rooms")]
                yield from (one for one in clause if not kept or one > kept[-1])
                break
            if _opens_a_remark(words, at, clause, meant, names):
                yield from (one for one in clause if one >= at)
                break


def _is_brought_in(words: Sequence[Token], clause: Sequence[int], meant: Sequence[int]) -> bool:
    """ "A voice" and "the well" are no chatter."""
    if len(meant) != 1:
        return False
    return words[meant[0]].among(*PLACES) or (meant[0] > clause[0] and words[meant[0] - 1].role == "article")


def _opens_a_remark(
    words: Sequence[Token], at: int, clause: Sequence[int], meant: Sequence[int], names: Collection[int]
) -> bool:
    token, rest = words[at], [one for one in meant if one > at and not words[one].among("everyone")]
    is_subject = at in names and not token.word.owner and (at == clause[0] or words[at - 1].role != "link")
    if not rest or not (is_subject or (token.among("everyone") and at == clause[0])):
        return False
    between = [token for token in words[at + 1 : rest[0]] if token.role != "filler"]
    if any(token.among("ignored", "doing", "into", "at", "towards") for token in between):
        return False
    if words[rest[0]].among("reactions"):
        return words[rest[0] - 1].role != "article"
    # "Bruno faints" is about Bruno, whatever the verb.
    alone = is_subject and meant == [clause[-1]] and words[rest[0] - 1].role != "article"
    return alone and not words[rest[0]].among(*PLACES)
