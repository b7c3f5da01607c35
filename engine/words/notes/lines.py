"""A statement in one line: its place and its Event, and how each is held against a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.words.notes.clauses import LONGEST_PLACE
from engine.words.notes.judging import NOTE_UNCLEAR
from engine.words.notes.reading import Part, Reading, read_note
from engine.words.notes.tokens import tokens
from engine.words.verdicts import Judgement, Reason

Check = Callable[[str], Judgement]

_ORDER = ("no", "vote", "yes")


@dataclass(frozen=True)
class Line:
    """It is split by its own words alone, since everyone sees the split."""

    reading: Reading
    location: str
    event: str


def read_line(line: str, lang: str, names: Sequence[str]) -> Line:
    reading = read_note(line, lang, tuple(names))
    runs = groupby(range(len(reading.tokens)), reading.located.__contains__)
    location = ", ".join(reading.quote(list(run)) for located, run in runs if located)
    return Line(reading, location, _event(reading))


def _event(line: Reading) -> str:
    """Each stretch beside the place that says something, from its first article to its last word."""
    meant, pieces = set(line.key("event")), []
    for located, run in groupby(range(len(line.tokens)), line.located.__contains__):
        span = list(run)
        if not located and (own := [at for at in span if at in meant]):
            start = own[0]
            while start > span[0] and _opens(line, start - 1):
                start -= 1
            pieces.append(line.quote(range(start, own[-1] + 1)))
    return ", ".join(pieces)


def _opens(line: Reading, at: int) -> bool:
    token = line.tokens[at]
    same_clause = token.clause == line.tokens[at + 1].clause
    return same_clause and (token.role in ("article", "not", "without", "maybe") or token.word.owner)


def judge_line(line: Line, part: Part, check: Check, place: str, known: str) -> Judgement | None:
    """None if the line leaves that part out.

    `place` is the key of the Scene's Location, and `known` is all that its cards and its note say.
    The split may be wrong, so the whole line is tried too. It can spare a statement a no, and earn it a yes
    unless the line names another place.
    """
    said, reading = line.location if part == "location" else line.event, line.reading
    whole = check(reading.text)
    if NOTE_UNCLEAR in whole.reasons:  # it has nothing of this part, though it may have the other
        whole = Judgement("no", whole.reasons)
    if not said and whole.verdict == "no":
        return None
    own = check(said) if said else whole
    best = max(own, whole, key=lambda judgement: _ORDER.index(judgement.verdict))
    if part == "event":
        unclear = best.verdict == "no" and _may_be_a_place(reading, place)
    else:
        unclear = best.verdict == "no" and "location" not in reading.sure
        if best.verdict == "yes" and _names_another_place(reading, known, split_fits=own.verdict == "yes"):
            return _doubted(best, "two_places")
    return _doubted(best, "line_unclear") if unclear else best


def _doubted(judgement: Judgement, code: str) -> Judgement:
    return Judgement("vote", (*judgement.reasons, Reason(code)))


def _roots(text: str, lang: str) -> set[str]:
    return {root for token in tokens(text, lang) for root in token.word.form.roots}


def _may_be_a_place(line: Reading, place: str) -> bool:
    """In "Nieves, the apse" a place that no list has may be all that was typed, and the Event said aloud."""
    own = [line.tokens[at] for at in line.key("event")]
    roots = _roots(place, line.lang)
    if all(token.word.form.roots & roots for token in own):
        return True
    if line.located or len(own) >= LONGEST_PLACE or len({token.clause for token in own}) > 1:
        return False
    return not any(token.among("indefinite", "nowhere") for token in line.tokens)


def _names_another_place(line: Reading, known: str, split_fits: bool) -> bool:
    heads = [line.tokens[place.head] for place in line.places if place.sure or place.head in line.located]
    roots = _roots(known, line.lang)
    has_stranger = any(roots.isdisjoint(head.word.form.roots) for head in heads)
    # If the split fits, a lone stranger is the key itself, mistyped or in another wording.
    return has_stranger and (len(heads) > 1 or not split_fits)
