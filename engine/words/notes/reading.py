"""A note or a one-line statement, read into its place and its Event."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from engine.text import fold
from engine.words.language import load
from engine.words.notes import remarks
from engine.words.notes.places import LED, OPENING, Place, places
from engine.words.notes.tokens import Token, by_clause, composed, tokens

Part = Literal["location", "event"]
PARTS: tuple[Part, ...] = ("location", "event")


@dataclass(frozen=True)
class NoteWord:
    text: str
    id: str  # the same for each mention of the word, wherever it stands
    part: Part
    checked: bool
    small: bool = False  # an article or a preposition, which nobody needs to tap


@dataclass(frozen=True)
class Reading:
    text: str
    lang: str
    tokens: tuple[Token, ...]
    names: frozenset[int]
    places: tuple[Place, ...]  # every stretch that may be the place
    located: frozenset[int]  # the words of the place that was taken
    checked: frozenset[int]
    sure: frozenset[Part]  # the parts that it surely gives, so that a statement can contradict them

    def key(self, part: Part) -> list[int]:
        """The places of the words that are checked for that part."""
        return sorted(at for at in self.checked if (at in self.located) == (part == "location"))

    def quote(self, span: Sequence[int]) -> str:
        return self.text[self.tokens[span[0]].start : self.tokens[span[-1]].end] if span else ""

    def words(self) -> list[NoteWord]:
        return [
            NoteWord(
                self.quote(group),
                _id(self.tokens, group),
                "location" if group[0] in self.located else "event",
                not self.checked.isdisjoint(group),
                all(self.tokens[at].word.is_small for at in group),
            )
            for group in _groups(self.tokens)
        ]


@lru_cache(maxsize=64)
def read_note(text: str, lang: str, names: tuple[str, ...] = (), flipped: tuple[str, ...] = ()) -> Reading:
    words, language = tokens(text, lang), load(lang)
    people = remarks.named(words, names, language)
    idle = people | remarks.ignored(words, people)
    idle |= set(remarks.remarks(words, people, idle))
    found = places(words, idle, language)
    taken = _taken(words, found)
    located = {at for place in taken for at in (*place.span, *_bracketed(words, place))}
    checked = {at for at, token in enumerate(words) if at not in idle and _is_meant(token, at in located)}
    checked -= {at for place in taken for at in _leading(words, place)}
    for group in _groups(words):
        if _id(words, group) in flipped:
            checked = checked | set(group) if checked.isdisjoint(group) else checked - set(group)
    sure: set[Part] = set()
    if taken and all(place.sure and place.head in checked for place in taken) and not _hedged(words, located):
        sure.add("location")
    if _tells_an_event(words, checked - located, people, idle):
        sure.add("event")
    return Reading(
        composed(text),
        lang,
        words,
        frozenset(people),
        tuple(found),
        frozenset(located),
        frozenset(checked),
        frozenset(sure),
    )


def _groups(words: Sequence[Token]) -> list[list[int]]:
    """The words as people see them, with "x-ray" as one."""
    groups: list[list[int]] = []
    for at, token in enumerate(words):
        if groups and token.gap in ("-", ""):
            groups[-1].append(at)
        else:
            groups.append([at])
    return groups


def _id(words: Sequence[Token], group: Iterable[int]) -> str:
    return "-".join("-".join(fold(words[at].word.typed).split()) for at in group)


def _taken(words: Sequence[Token], found: Sequence[Place]) -> list[Place]:
    """The likeliest place. Of two rooms with an equal claim, neither is dropped."""
    if not found:
        return []
    best, *others = found
    ranks = (OPENING, LED) if best.rank == OPENING else (best.rank,)
    equals = [place for place in others if place.rank in ranks and place.sure == best.sure]
    return [best, *(place for place in equals if words[place.head].among("rooms"))]


def _bracketed(words: Sequence[Token], place: Place) -> range:
    """The adjective of "Window (broken)"."""
    at = place.span.stop
    own = [token for token in words[at : at + 2] if token.clause == words[at].clause]
    describes = len(own) == 1 and "(" in own[0].gap and own[0].word.form.describes
    return range(at, at + describes)


def _is_meant(token: Token, in_place: bool) -> bool:
    if token.word.sign:
        return False
    if in_place and token.word.is_small:  # "aile est", "Ward A"
        return token.among("qualifiers") or (len(token.plain) == 1 and token.word.typed.isupper())
    return not token.word.is_small


def _leading(words: Sequence[Token], place: Place) -> Iterable[int]:
    """The words that only lead to the place: "at the far end of the corridor"."""
    for at in range(place.span[0] - 1, -1, -1):
        token = words[at]
        if token.clause != words[place.head].clause:
            return
        if not (token.word.is_small or token.among("into", "at", "towards", "positions")):
            return
        yield at


def _hedged(words: Sequence[Token], own: Collection[int]) -> bool:
    clauses = {words[at].clause for at in own}
    asked = {words[at - 1].clause for at in range(1, len(words)) if "?" in words[at].gap}
    unsure = {token.clause for token in words if token.role in ("maybe", "or")}
    return not clauses.isdisjoint(asked | unsure)


def _tells_an_event(
    words: Sequence[Token], event: Collection[int], names: Collection[int], idle: Collection[int]
) -> bool:
    """It names a thing, in a clause that cannot be about a player: "Bruno drops his glass" may be either."""
    for clause in by_clause(words):
        own = [at for at in clause if at in event]
        chatty = 2 * sum(words[at].among("chatter") for at in own) > len(own)
        if chatty or not any(words[at].word.is_thing for at in own) or _hedged(words, own):
            continue
        subjects = [at for at in clause if at < own[0] and at in names and not words[at].word.owner]
        told = any(at in idle and at not in names for at in clause if at < own[0])
        if not subjects or told or words[subjects[-1] + 1].role == "article":
            return True
    return False
