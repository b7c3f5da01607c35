"""The words of a line that are no part of its key: names, verbs such as "finds", and remarks."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from engine.words.language import Language
from engine.words.notes.names import mentions
from engine.words.notes.tokens import PLACES, Token

_PARTICLES = ("up", "down", "out", "back", "off")


def named(words: Sequence[Token], names: Sequence[str], language: Language) -> set[int]:
    """Also a name that nobody typed in, if it opens "Marta finds a doll"."""
    known = {at for mention in mentions(words, [names], language) for at in mention.span}
    return known | {
        at
        for at, token in enumerate(words[:-1])
        if token.word.typed.istitle()
        and token.word.is_content
        and not token.among(*PLACES)
        and not language.lexicon.lemma(token.word.typed.lower())
        and words[at + 1].clause == token.clause
        and words[at + 1].among("ignored", "doing", "reactions")
    }


def ignored(words: Sequence[Token], names: Collection[int]) -> set[int]:
    found: set[int] = set()
    for at, token in enumerate(words):
        before = words[at - 1] if at and words[at - 1].clause == token.clause else None
        if token.among("ignored"):
            if not _is_a_noun(words, at, names):
                found.add(at)
        elif (token.among("doing") and _has_a_subject(words, at, names)) or (
            before and at - 1 in found and token.plain in _PARTICLES
        ):
            found.add(at)
    return found


def _is_a_noun(words: Sequence[Token], at: int, names: Collection[int]) -> bool:
    """ "A saw" and "una nota" are things, and the "x" of "rayos x" is no shorthand."""
    token = words[at]
    before = words[at - 1] if at and words[at - 1].clause == token.clause else None
    after = words[at + 1] if at + 1 < len(words) and words[at + 1].clause == token.clause else None
    if token.continues or (after and after.continues) or token.among(*PLACES):
        return True
    if token.plain in ("saw", "nota", "spot", "spots", "cuenta", "x"):
        return not _has_a_subject(words, at, names) and not (after and after.role == "article")
    return (
        before is not None
        and before.role == "article"
        and token.word.is_content
        and not before.among("ignored")
    )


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
    for _, run in groupby(range(len(words)), lambda at: words[at].clause):
        clause = list(run)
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
    if any(words[one].among("ignored", "doing", "into", "at") for one in range(at + 1, rest[0])):
        return False
    if words[rest[0]].among("reactions"):
        return words[rest[0] - 1].role != "article"
    # "Bruno faints" is about Bruno, whatever the verb.
    alone = is_subject and at == clause[0] and rest == [clause[-1]] and words[rest[0] - 1].role != "article"
    return alone and not words[rest[0]].among(*PLACES)
