"""Which games a book holds, and what it says of them together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from dashboard.shell.i18n import listed, long_date, t
from dashboard.stories import outcome, titles
from dashboard.stories.tale import dotted
from db.archive import history
from db.archive.history import BOARDS, Board, Entry
from db.formats.dates import read_span
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.text import name_key

ON_THE_COVER = 8  # players


def days(store: Store, since: str, until: str) -> tuple[date, date]:
    """The season's first and last day. Each end is a day, a month or a year as it was typed, or empty."""
    first = read_span(since)[0] if since.strip() else date.min
    last = read_span(until)[1] if until.strip() else date.max
    if first > last:
        raise VeladaError("dates_reversed")
    if not (played := history.days_played(store, first, last)):
        raise VeladaError("book_empty" if (first, last) == (date.min, date.max) else "book_empty_dates")
    return played


def span(entries: Sequence[Entry]) -> str:
    return " – ".join(dict.fromkeys(long_date(entry.day) for entry in (entries[0], entries[-1])))


def tally(entries: Sequence[Entry]) -> str:
    """14 nights and 6 séances."""
    counts = Counter(entry.kind for entry in entries)
    return listed(t(f"book.count.{kind}", n=n) for kind, n in sorted(counts.items()))


def players(entries: Sequence[Entry]) -> str:
    """Those who came most often are named first."""
    names = [name for entry in entries for name in entry.players]
    spelt = {name_key(name): name for name in names}
    regulars = [spelt[key] for key, _ in Counter(map(name_key, names)).most_common()]
    if (others := len(regulars) - ON_THE_COVER) > 1:
        regulars[ON_THE_COVER:] = [t("book.others", n=others)]
    return listed(regulars)


def rankings(entries: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    """As History ranks, but among the season's games alone."""
    played = [entry for entry in entries if entry.outcome.result != "abandoned"]
    for board in BOARDS:
        if held := [entry for entry in played if Board(entry.outcome.mode, entry.outcome.starter) == board]:
            yield {"name": outcome.board_name(board.mode, board.starter), "rows": list(_ranked(held))}


def _ranked(entries: Sequence[Entry]) -> Iterator[dict[str, str]]:
    scores = {e.id: e.outcome.score for e in entries if e.outcome.result == "won"}
    scored = {game: score for game, score in scores.items() if score is not None}
    ranks: dict[int, int] = {}
    ordered = sorted(entries, key=lambda entry: (entry.id not in scored, -scored.get(entry.id, 0)))
    for place, entry in enumerate(ordered, 1):
        score = scored.get(entry.id)
        yield {
            "game": entry.id,
            "rank": "" if score is None else str(ranks.setdefault(score, place)),
            "title": titles.title(entry),
            "details": dotted(titles.day(entry), titles.details(entry)),
            "score": outcome.result(entry.outcome.result) if score is None else str(score).replace("-", "−"),
        }
