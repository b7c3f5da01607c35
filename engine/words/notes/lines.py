"""A statement in one line: its place and its Event, and how each is held against a key."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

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


def judge_line(line: Line, part: Part, check: Check, known: str) -> Judgement | None:
    """None if the line leaves that part out. `known` is all that the Scene says, in its cards or its note.

    The split may be wrong, so the whole line is tried too. It can spare a statement a no, and earn it a yes
    unless the line names another place.
    """
    said, reading = line.location if part == "location" else line.event, line.reading
    whole = check(reading.text)
    if not said and whole.verdict == "no":
        return None
    own = check(said) if said else whole
    best = max(own, whole, key=lambda judgement: _ORDER.index(judgement.verdict))
    if part == "event":
        return best
    if best.verdict == "no" and "location" not in reading.sure:
        return _doubted(best, "line_unclear")
    if best.verdict == "yes" and _names_another_place(reading, known, split_fits=own.verdict == "yes"):
        return _doubted(best, "two_places")
    return best


def _doubted(judgement: Judgement, code: str) -> Judgement:
    return Judgement("vote", (*judgement.reasons, Reason(code)))


def _names_another_place(line: Reading, known: str, split_fits: bool) -> bool:
    roots = {root for token in tokens(known, line.lang) for root in token.word.form.roots}
    heads = [line.tokens[place.head] for place in line.places if place.sure]
    strangers = sum(roots.isdisjoint(head.word.form.roots) for head in heads)
    # If the split fits, one stranger may be the key itself, mistyped or in another wording.
    return strangers > 0 and (len(heads) > 1 or not split_fits)
