"""A season's honours. They are counted from the results of the games that were won or lost."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import TypeVar

from dashboard.shell.i18n import t
from dashboard.stories import titles
from db.archive.history import Entry
from db.archive.stats import Rate
from engine.espinas.setup import TIMES
from engine.text import name_key

T = TypeVar("T")
MOST_NAMED = 4  # of those who tie


@dataclass(frozen=True)
class Holder:
    name: str  # of a player or a game
    deed: str
    game: str = ""  # its id


@dataclass(frozen=True)
class Honour:
    name: str
    rule: str
    holders: list[Holder]
    note: str  # why there is no holder, or how many more tie


def honours(entries: Sequence[Entry]) -> dict[str, Honour]:
    """Only those of a game that the season has."""
    counted = [entry for entry in entries if entry.outcome.result != "abandoned"]
    found = {}
    if nights := [entry for entry in counted if entry.kind == "espinas"]:
        scenes = [(e.players, scene) for e in nights for scene in e.scenes if scene.resolved is not None]
        recalled = [(players[s.recaller], s.resolved) for players, s in scenes if s.recaller is not None]
        told = [(players[s.narrator], s.resolved) for players, s in scenes if s.narrator != s.recaller]
        deaths = [(entry.players[row.seat], row.died) for entry in nights for row in entry.cast]
        found["memory"] = _highest_share("memory", recalled)
        found["narrator"] = _highest_share("narrator", told)
        found["deaths"] = _most("deaths", deaths)
        found["miss"] = _nearest("miss", _scenes_short(nights))
        if all(entry.outcome.result == "won" for entry in nights):
            found["miss"] = replace(found["miss"], note=t("book.miss.unbeaten"))
    if seances := [entry for entry in counted if entry.kind == "spirit"]:
        spirits = [
            (entry.players[entry.outcome.spirit], entry.outcome.result == "won")
            for entry in seances
            if entry.outcome.spirit is not None
        ]
        found["spirit"] = _most("spirit", spirits)
        found["unheard"] = _nearest("unheard", _listening_short(seances))
    return found


def _scenes_short(nights: Sequence[Entry]) -> Iterator[tuple[Entry, int]]:
    """Counted from the end, since an easy night has fewer Scenes than a normal one."""
    for mode, times in TIMES.items():
        for entry in nights:
            row = entry.outcome
            if row.result == "lost" and row.mode == mode and row.resolved:
                yield entry, len(times) - row.resolved


def _listening_short(seances: Sequence[Entry]) -> Iterator[tuple[Entry, int]]:
    for entry in seances:
        row = entry.outcome
        if row.result == "lost" and row.right_card and row.level is not None and row.listening is not None:
            yield entry, row.level - row.listening


def _highest_share(key: str, tries: Iterable[tuple[str, bool | None]]) -> Honour:
    """A guest's one lucky night must not outdo a whole season, so a holder needs enough tries."""
    rates = _rates(tries)
    least = ceil(max((rate.of for rate in rates), default=1) / 3)
    best = _best([r for r in rates if r.hits and r.of >= least], lambda rate: Fraction(rate.hits, rate.of))
    holders = [Holder(rate.label, t(f"book.{key}.deed", n=rate.hits, of=rate.of)) for rate in best]
    return _honour(key, holders, t("book.at_least", n=least) if least > 1 else "")


def _most(key: str, tries: Iterable[tuple[str, bool]]) -> Honour:
    best = _best([rate for rate in _rates(tries) if rate.hits], lambda rate: rate.hits)
    return _honour(key, [Holder(rate.label, t(f"book.{key}.deed", n=rate.hits, of=rate.of)) for rate in best])


def _nearest(key: str, short: Iterable[tuple[Entry, int]]) -> Honour:
    best = _best(sorted(short, key=lambda miss: (miss[0].day, miss[0].number)), lambda miss: -miss[1])
    return _honour(key, [Holder(titles.title(e), t(f"book.{key}.deed", n=n), e.id) for e, n in best])


def _honour(key: str, holders: list[Holder], condition: str = "") -> Honour:
    more = len(holders) - MOST_NAMED
    note = t("book.more_tie", n=more) if more > 0 else "" if holders else t(f"book.{key}.nobody")
    rule = f"{t(f'book.{key}.rule')} {condition}".strip()
    return Honour(t(f"book.{key}.name"), rule, holders[:MOST_NAMED], note)


def _rates(tries: Iterable[tuple[str, bool | None]]) -> list[Rate]:
    """One for each player, under the latest spelling of their name."""
    theirs = defaultdict(list)
    for name, hit in tries:
        theirs[name_key(name)].append((name, bool(hit)))
    return [Rate(own[-1][0], sum(hit for _, hit in own), len(own)) for _, own in sorted(theirs.items())]


def _best(among: Sequence[T], merit: Callable[[T], Fraction | int]) -> list[T]:
    """All who tie for the most."""
    most = max(map(merit, among), default=0)
    return [each for each in among if merit(each) == most]
