"""Guesses worded as a walk: "through the kitchen, then through the chapel, then through the cellar"."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.words.language import Language, lower
from engine.words.word import COMMA, CONTENT, STOP, Word

_OTHER_STOPS = 2  # besides the key's
_LONGEST_LEAD = 9  # words between two stops, beyond which it is a story
_REACH = 20  # words from the key's room to the others
_BREAKS = frozenset({COMMA, STOP, "and", "turn"})


@dataclass(frozen=True)
class _Stop:
    """A noun phrase, and the words between it and the one before."""

    places: list[int]
    lead: Sequence[Word]
    is_bare: bool  # nothing is said of it, as it is in "the door slammed"


def is_walk(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> bool:
    """Whether the key is one of three or more things that the statement goes through in turn."""
    if _among_rooms(words, matched, expected, language):
        return True
    for walk in _walks(list(_stops(words, language)), language):
        others = {
            tuple(words[at].form.plain for at in stop.places)
            for stop in walk
            if not any(at in expected for at in stop.places)
        }
        if len(others) >= _OTHER_STOPS and any(at in matched for stop in walk for at in stop.places):
            return True
    return False


def _among_rooms(
    words: Sequence[Word], matched: Collection[int], expected: Collection[int], language: Language
) -> bool:
    """The usual rooms are known by name, so they count however the walk is worded."""
    rooms = {at: min(names) for at, word in enumerate(words) if (names := word.form.roots & language.rooms)}
    for own in rooms.keys() & matched:
        close = {name for at, name in rooms.items() if abs(at - own) <= _REACH and at not in expected}
        if len(close - {rooms[own]}) >= _OTHER_STOPS:
            return True
    return False


def _stops(words: Sequence[Word], language: Language) -> Iterator[_Stop]:
    def is_named(at: int) -> bool:
        word, before = words[at], words[max(at - 1, 0)]
        leads = word.form.plain in language.sequence or _moves(word, language)
        is_verb = not before.is_content and lower(before.typed) in language.subjects
        return word.is_content and (before.role == "article" or not (leads or is_verb))

    stop, end = None, 0
    for named, run in groupby(range(len(words)), is_named):
        places = list(run)
        if not (named and any(words[at].is_thing or words[at].number for at in places)):
            continue
        lead, end = words[end : places[0]], places[-1] + 1
        marks = [(word.form.plain, word.role) for word in lead if word.role != "article"]
        # "The hall of mirrors" and "la salle à manger" are one stop each.
        if stop and (
            {role for _, role in marks} == {"link"} or (len(lead) == 1 and marks == [("a", "place")])
        ):
            stop.places.extend(places)
        else:
            ends = end == len(words) or words[end].role in _BREAKS
            yield (stop := _Stop(places, lead, is_bare=ends and words[end - 1].is_thing))


def _walks(stops: Sequence[_Stop], language: Language) -> Iterator[list[_Stop]]:
    walk: list[_Stop] = []
    for stop in stops:
        if walk and not _follows(walk, stop, language):
            yield walk
            walk = []
        walk.append(stop)
    yield walk


def _follows(walk: Sequence[_Stop], stop: _Stop, language: Language) -> bool:
    if len(stop.lead) > _LONGEST_LEAD:
        return False
    if any(word.form.plain in language.sequence and word.role != "near" for word in stop.lead):
        return True
    roles = {word.role for word in stop.lead}
    ours, last = ({w.form.plain for w in one.lead if w.role == "place"} for one in (stop, walk[-1]))
    is_new = any(word.role == "article" and word.number for word in stop.lead)  # "a" brings in a thing
    if roles & _BREAKS and ours and last and (ours & last or (CONTENT in roles and not is_new)):
        return True  # "in the kitchen, in the chapel, and ended in the cellar"
    is_listed = stop.is_bare and roles - {"article"} in ({COMMA}, {"and"}, {COMMA, "and"})
    under_way = len(walk) > 1 or any(_moves(word, language) for word in walk[0].lead)
    return under_way and not is_new and (is_listed or any(_moves(word, language) for word in stop.lead))


def _moves(word: Word, language: Language) -> bool:
    names = word.form.roots if word.is_content else {word.form.plain}
    return word.role != "near" and not language.motion.isdisjoint(names)
