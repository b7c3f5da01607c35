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


@dataclass(frozen=True)
class Match:
    game: Play
    verdict: Verdict


def sighting(source: str, play: Play) -> Sighting:
    """A row number is no identity, and an id made from the content says no more than the content."""
    nameless = _COUNTER.fullmatch(play.id) or play.id.startswith(f"{DERIVED}{digest(play)}")
    return Sighting(source, "" if nameless else play.id, digest(play) + "*" * play.starter)


def incoming(source: str, found: Found, players: tuple[str, ...]) -> Record:
    seen = sighting(source, found.play)
    play = replace(found.play, players=players)
    sightings = (seen, replace(seen, label=found.other_id)) if found.other_id else (seen,)
    return Record(play, sightings, replace(play, mode="") if "mode_assumed" in found.remarks else play)


def stored(play: Play, sightings: Iterable[Sighting]) -> Record:
    """A game's own id is a sighting too, since Velada's exports carry it."""
    return Record(play, (*sightings, Sighting("", play.id, "")), play)


def first_row(play: Play) -> list[Sighting]:
    """The sheet's row that the play's id was made from. An export keeps that id through later corrections."""
    derived = _FROM_CONTENT.fullmatch(play.id)
    return [Sighting("sheet", "", derived[1])] if derived else []


def match(records: Sequence[Record], games: Sequence[Record]) -> dict[Record, Match]:
    pairs = _Pairs(records, games)
    pairs.by_key(_ids, _by_id)
    pairs.by_key(_marks, _by_mark)
    pairs.by_key(lambda each: [(each.play.id, each.content)], lambda *_: "known")
    pairs.by_key(lambda each: [each.content], lambda *_: "lookalike")
    pairs.by_key(
        lambda each: [(each.play.date, each.play.game, each.table, each.play.score)], _agreeing_score
    )
    pairs.by_rule(lambda each: (each.play.date, each.play.game, each.table), _agrees, "lookalike")
    pairs.by_key(lambda each: [(each.play.id, each.play.game)], _by_label)
    pairs.by_rule(lambda each: (each.play.date, each.play.game), _nearly_agrees, "doubtful")
    pairs.by_key(_nights, _across_midnight)
    if any(each.verdict == "known" for each in pairs.found.values()):  # so it is a file seen before
        pairs.by_key(_remarked, _date_corrected)
    return pairs.found


class _Pairs:
    """Each pass pairs some of what the earlier ones left."""

    def __init__(self, records: Sequence[Record], games: Sequence[Record]) -> None:
        self.records, self.games = dict.fromkeys(records), dict.fromkeys(games)
        self.found: dict[Record, Match] = {}

    def by_key(
        self, keys: Callable[[Record], Iterable[Hashable]], judge: Callable[[Record, Record], Verdict | None]
    ) -> None:
        index = self._index(keys)
        for record in list(self.records) if index else ():
            for game in (game for key in keys(record) for game in list(_rivals(record, index.get(key, ())))):
                if verdict := judge(record, game):
                    self._pair(record, game, verdict)
                    for key in keys(game):
                        index[key].pop(game, None)
                    break

    def by_rule(
        self, key: Callable[[Record], Hashable], fits: Callable[[Record, Record], bool], verdict: Verdict
    ) -> None:
        """As many pairs as can be: a vague record must not take the only game that fits a precise one."""
        index = self._index(lambda each: [key(each)])
        choices: dict[Record, list[Record]] = {}
        holders: dict[Record, Record] = {}
        tried: set[Record] = set()

        def seat(record: Record) -> bool:
            for game in sorted(choices[record], key=holders.__contains__):
                if game not in tried:
                    tried.add(game)
                    if game not in holders or seat(holders[game]):
                        holders[game] = record
                        return True
            return False

        for record in self.records if index else ():
            fitting = (game for game in _rivals(record, index.get(key(record), ())) if fits(record, game))
            choices[record] = sorted(fitting, key=lambda game: likeness.distance(record.stated, game.play))
            if seat(record):
                tried.clear()
        for game, record in holders.items():
            self._pair(record, game, verdict)

    def _index(self, keys: Callable[[Record], Iterable[Hashable]]) -> dict[Hashable, dict[Record, None]]:
        index: dict[Hashable, dict[Record, None]] = defaultdict(dict)
        for game in self.games if self.records else ():
            for key in keys(game):
                index[key][game] = None
        return index

    def _pair(self, record: Record, game: Record, verdict: Verdict) -> None:
        del self.records[record], self.games[game]
        self.found[record] = Match(game.play, verdict)


def _rivals(record: Record, games: Iterable[Record]) -> Iterator[Record]:
    for game in islice(games, RIVALS):
        same_apps = [label == game.labels[app] for app, label in record.labels.items() if app in game.labels]
        if any(same_apps) or not same_apps:
            yield game


def _ids(record: Record) -> list[str]:
    labels = (each.label for each in record.sightings)
    return [label.lower() for label in labels if _UNIQUE.fullmatch(label) or _FROM_CONTENT.fullmatch(label)]


def _by_id(record: Record, game: Record) -> Verdict:
    ids = _ids(record)
    if not any(each.settled for each in game.sightings if each.label.lower() in ids):
        return "lookalike" if _agrees(record, game) else "doubtful"
    seen = any(each.settled and each.digest == record.sightings[0].digest for each in game.sightings)
    return "known" if seen or likeness.merged(game.play, record.stated) == game.play else "changed"


def _marks(record: Record) -> list[Hashable]:
    return [(each.source, each.label, each.digest) for each in record.sightings if each.digest]


def _by_mark(record: Record, game: Record) -> Verdict:
    return "known" if record.sightings[0] in game.sightings else "lookalike"


def _agrees(record: Record, game: Record) -> bool:
    return record.table == game.table and not likeness.conflicts(record.stated, game.play)


def _agreeing_score(record: Record, game: Record) -> Verdict | None:
    if record.play.score is None or not _agrees(record, game):
        return None
    return "lookalike"


def _nearly_agrees(record: Record, game: Record) -> bool:
    """One thing differs: a player, the result, the mode, the counts or the Journey."""
    conflicts = likeness.conflicts(record.stated, game.play)
    if record.table == game.table:
        return len(conflicts) <= 1
    return not conflicts and likeness.one_player_apart(record.table, game.table)


def _by_label(record: Record, game: Record) -> Verdict | None:
    """A sheet's own id is a hint, since another sheet may use it too. A number is none across days."""
    conflicts = likeness.conflicts(record.stated, game.play)
    same = ("date" not in conflicts, record.table == game.table, not conflicts - {"date"})
    return "doubtful" if sum(same) >= 2 and (same[0] or record.sightings[0].label) else None


def _nights(record: Record) -> list[Hashable]:
    play = record.play
    days = () if play.score is None else (play.date, play.date + timedelta(1))
    return [(day, record.table, play.score) for day in days]


def _across_midnight(record: Record, game: Record) -> Verdict | None:
    """One source may note when a game began, and another when it ended."""
    elsewhere = record.sightings[0].source not in {each.source for each in game.sightings}
    return _date_corrected(record, game) if elsewhere else None


def _remarked(record: Record) -> list[Hashable]:
    return [(record.play.game, record.table, record.play.notes)] if record.play.notes else []


def _date_corrected(record: Record, game: Record) -> Verdict | None:
    return "doubtful" if likeness.conflicts(record.stated, game.play) == {"date"} else None
