"""Which plays of a file are games that are already here.

A game stands for one play of a file at most, so an evening's second game is still new. The strongest
evidence goes first: an id, a record seen before, equal content, content that agrees, and then near misses.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from itertools import islice
from typing import Literal

from db.archive import likeness
from db.formats.record import Play
from db.formats.reported import DERIVED, Found, digest
from engine.text import name_key

APPS = ("bgstats-", "bgg-")  # each gives every play one id, so two of its ids are two plays
RIVALS = 20  # the games of one day that a play is weighed against

_COUNTER = re.compile(r"(?:#|n[o°º]?\.?)? ?\d{0,6}\.?", re.IGNORECASE)
_FROM_CONTENT = re.compile(rf"{DERIVED}([0-9a-f]{{16}})-\d+")
_UNIQUE = re.compile(rf"(?:{'|'.join(APPS)}).+|[0-9a-f-]{{32,36}}", re.IGNORECASE)

Verdict = Literal["known", "changed", "lookalike", "doubtful"]


@dataclass(frozen=True)
class Sighting:
    """A record of a play, as it once came from somewhere."""

    source: str
    label: str  # its id there, if that says which play it is
    digest: str
    settled: bool = True  # False while it was only taken for this game, and nobody has said so


@dataclass(frozen=True, eq=False)
class Record:
    """A play on either side, with today's names, and all that it is known by."""

    play: Play
    sightings: tuple[Sighting, ...]
    stated: Play  # without what was only assumed

    @cached_property
    def table(self) -> frozenset[str]:
        return frozenset(map(name_key, self.play.players))

    @cached_property
    def labels(self) -> dict[str, str]:
        """Its id in each app."""
        return {app: each.label for app in APPS for each in self.sightings if each.label.startswith(app)}

    @cached_property
    def content(self) -> Hashable:
        return replace(self.play, id="", players=()), self.table

    def conflicts(self, game: "Record") -> set[str]:
        return likeness.conflicts(self.stated, game.play)

    def distance(self, game: "Record") -> tuple[bool, int, int]:
        differences = likeness.said(self.stated).items() ^ likeness.said(game.play).items()
        return self.sightings[0] not in game.sightings, len(self.table ^ game.table), len(differences)


def sighting(source: str, play: Play) -> Sighting:
    """A row number is no identity, and an id made from the content says no more than the content."""
    nameless = _COUNTER.fullmatch(play.id) or play.id.startswith(f"{DERIVED}{digest(play)}")
    return Sighting(source, "" if nameless else play.id, digest(play) + "*" * play.starter)


def incoming(source: str, found: Found, play: Play) -> Record:
    """`play` is the file's, with the answers about its names and its result."""
    seen = sighting(source, found.play)
    sightings = (seen, replace(seen, label=found.other_id)) if found.other_id else (seen,)
    return Record(play, sightings, replace(play, mode="") if "mode_assumed" in found.remarks else play)


def stored(play: Play, sightings: Iterable[Sighting]) -> Record:
    """A game's own id is a sighting too, since Velada's exports carry it."""
    return Record(play, (*sightings, Sighting("", play.id, "")), play)


def first_row(play: Play) -> list[Sighting]:
    """The sheet's row that the play's id was made from. An export keeps that id through later corrections."""
    derived = _FROM_CONTENT.fullmatch(play.id)
    return [Sighting("sheet", "", derived[1])] if derived else []


def match(records: Sequence[Record], games: Sequence[Record]) -> dict[Record, tuple[Play, Verdict]]:
    """Each pass pairs some of what the earlier ones left, among records and games that share a key."""
    # A vague record must not take the only game that fits a precise one, so it chooses later.
    waiting = sorted(
        records if games else [], key=lambda it: -len(likeness.said(it.stated).keys() - {"notes"})
    )
    free, found = dict.fromkeys(games), dict[Record, tuple[Play, Verdict]]()
    for keys, judge in _PASSES:
        if keys is _remarked and all(verdict != "known" for _, verdict in found.values()):
            continue  # A remark is evidence only in a file that was seen before.
        index: dict[Hashable, dict[Record, None]] = defaultdict(dict)
        for game in free if waiting else ():
            for key in keys(game):
                index[key][game] = None
        for record in waiting:
            rivals = (game for key in keys(record) for game in _rivals(record, index.get(key, ())))
            if verdicts := {game: verdict for game in rivals if (verdict := judge(record, game))}:
                game = min(verdicts, key=record.distance) if len(verdicts) > 1 else next(iter(verdicts))
                found[record] = game.play, verdicts[game]
                del free[game]
                for key in keys(game):
                    index[key].pop(game, None)
        waiting = [record for record in waiting if record not in found]
    return found


def _rivals(record: Record, games: Iterable[Record]) -> Iterator[Record]:
    for game in islice(games, RIVALS):
        same_apps = [label == game.labels[app] for app, label in record.labels.items() if app in game.labels]
        if any(same_apps) or not same_apps:
            yield game


def ids(record: Record) -> list[str]:
    labels = (each.label for each in record.sightings)
    return [label.lower() for label in labels if _UNIQUE.fullmatch(label) or _FROM_CONTENT.fullmatch(label)]


def _by_id(record: Record, game: Record) -> Verdict:
    if not any(each.settled for each in game.sightings if each.label.lower() in ids(record)):
        return _agreeing(record, game) or "doubtful"
    seen = any(each.settled and each.digest == record.sightings[0].digest for each in game.sightings)
    return "known" if seen or likeness.merged(game.play, record.stated) == game.play else "changed"


def _marks(record: Record) -> list[Hashable]:
    return [(each.source, each.label, each.digest) for each in record.sightings if each.digest]


def _evening(record: Record) -> list[Hashable]:
    return [(record.play.date, record.play.game, record.table)]


def _agreeing(record: Record, game: Record) -> Verdict | None:
    return "lookalike" if record.table == game.table and not record.conflicts(game) else None


def _by_label(record: Record, game: Record) -> Verdict | None:
    """A sheet's own id is a hint, since another sheet may use it too. A number is none across days."""
    conflicts = record.conflicts(game)
    same = ("date" not in conflicts, record.table == game.table, not conflicts - {"date"})
    return "doubtful" if sum(same) >= 2 and (same[0] or record.sightings[0].label) else None


def _whatever_the_names(record: Record, game: Record) -> Verdict | None:
    same_score = record.play.score is not None and record.play.score == game.play.score
    return "doubtful" if same_score or not record.conflicts(game) else None


def _nights(record: Record) -> list[Hashable]:
    """Shared by games a day apart, since a date gets corrected, and a game may end after midnight."""
    return [(record.play.date + timedelta(days), record.play.game, record.table) for days in (0, 1)]


def _remarked(record: Record) -> list[Hashable]:
    return [(record.play.game, record.table, record.play.notes)] if record.play.notes else []


def _date_corrected(record: Record, game: Record) -> Verdict | None:
    return "doubtful" if record.conflicts(game) == {"date"} else None


_PASSES: list[tuple[Callable[[Record], Iterable[Hashable]], Callable[[Record, Record], Verdict | None]]] = [
    (ids, _by_id),
    (_marks, lambda record, game: "known" if record.sightings[0] in game.sightings else "lookalike"),
    (lambda each: [(each.play.id, each.content)], lambda *_: "known"),
    (lambda each: [each.content], lambda *_: "lookalike"),
    (lambda each: [(*_evening(each), each.play.score)] if each.play.score else [], _agreeing),
    (_evening, _agreeing),
    (lambda each: [(each.play.id, each.play.game)], _by_label),
    (_evening, lambda record, game: "doubtful" if len(record.conflicts(game)) <= 1 else None),
    (lambda each: [(each.play.date, each.play.game)], _whatever_the_names),
    (_nights, _date_corrected),
    (_remarked, _date_corrected),
]
