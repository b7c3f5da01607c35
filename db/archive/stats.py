"""What the charts draw, counted in SQL over the games that were won or lost."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from sqlalchemy import Executable, Integer, Select, cast, select, true
from sqlalchemy.orm import aliased
from sqlmodel import and_, col, func

from db.archive.history import ITS_GAME, NEWEST_FIRST, RANKED, Board, Condition
from db.formats.games import has
from db.sqlite.store import Store
from db.sqlite.tables import CharacterRow, GameRow, ResultRow, SceneRow, SeatRow, StatementRow
from engine.espinas.state import DETAILS
from engine.text import fold

MOST_POINTS = 120  # games on a chart over time
MOST_GROUPS = 50

_WON = col(ResultRow.result) == "won"


@dataclass(frozen=True)
class Scope:
    """Which games count. Whatever is None does not narrow them."""

    board: Board | None = None
    group: str | None = None  # a table_key
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True)
class Rate:
    label: str
    hits: int
    of: int

    @property
    def percent(self) -> int:
        return rounded(100 * self.hits, self.of)


@dataclass(frozen=True)
class Point:
    day: date
    won: bool
    value: int | None  # a score, a count of Scenes, or a Listening margin
    title: str


@dataclass(frozen=True)
class Series:
    points: tuple[Point, ...]  # the latest, oldest first
    total: int
    earlier_best: int | None = None  # the record before the first of them


def rounded(total: int, count: int) -> int:
    """A quotient, with a half away from zero as at school. `round` takes 12.5 down and 37.5 up."""
    return int((Decimal(total) / count).to_integral_value(ROUND_HALF_UP))


def groups(store: Store, kind: str | None = None) -> dict[str, tuple[str, ...]]:
    """The players who have sat together, by table_key, the most frequent first."""
    frequent = (
        select(func.max(GameRow.id).label("game"), col(GameRow.table_key), func.count().label("games"))
        .where(col(GameRow.ended), col(GameRow.kind) == kind if kind else true())
        .group_by(GameRow.table_key)
        .order_by(func.count().desc())
        .limit(MOST_GROUPS)
        .subquery()
    )
    seated = select(frequent.c.table_key, col(SeatRow.name)).join(SeatRow, frequent.c.game == SeatRow.game_id)
    found = defaultdict(list)
    for key, name in _rows(store, seated.order_by(frequent.c.games.desc(), col(SeatRow.name_key))):
        found[key].append(name)
    return {key: tuple(names) for key, names in found.items()}


def scores(store: Store, scope: Scope) -> Series:
    # A win brought in without its score has no place on the chart.
    known = RANKED | ~_WON
    query = _games("espinas", scope, col(GameRow.day), _WON, col(ResultRow.score), col(ResultRow.title))
    series = _series(store, query.where(known))
    if series.total == len(series.points):
        return series
    earlier = query.where(known).order_by(*NEWEST_FIRST).offset(MOST_POINTS).subquery()
    return Series(series.points, series.total, _rows(store, select(func.max(earlier.c.score)))[0][0])


def scenes_recalled(store: Store, scope: Scope) -> Series:
    """An imported play may lack the count, and is then left out."""
    query = _games("espinas", scope, col(GameRow.day), _WON, col(ResultRow.resolved), col(ResultRow.title))
    return _series(store, query.where(col(ResultRow.resolved).is_not(None)))


def margins(store: Store, scope: Scope) -> Series:
    margin = col(ResultRow.listening) - col(ResultRow.level)
    query = _games("spirit", scope, col(GameRow.day), _WON, margin, col(ResultRow.ghost))
    return _series(store, query.where(margin.is_not(None)))


def recall_by_time(store: Store, scope: Scope) -> list[Rate]:
    return _rates(store, _recall(scope, col(SceneRow.time)).group_by(SceneRow.time).order_by(SceneRow.time))


def recall_by_player(store: Store, scope: Scope) -> list[Rate]:
    recaller = and_(col(SeatRow.game_id) == SceneRow.game_id, col(SeatRow.seat) == SceneRow.recaller)
    query = _recall(scope, func.min(SeatRow.name)).join(SeatRow, recaller)
    return _rates(store, query.group_by(SeatRow.name_key))


def recall_by_narrator(store: Store, scope: Scope) -> list[Rate]:
    """Labelled `own` and `others`."""
    whose = func.iif(col(SceneRow.narrator) == SceneRow.recaller, "own", "others")
    return _rates(store, _recall(scope, whose).group_by(whose).order_by(whose.desc()))


def recall_by_pair(store: Store, scope: Scope) -> dict[tuple[str, str], Rate]:
    """By who had to recall a Scene, and who had told it."""
    recaller, narrator = aliased(SeatRow), aliased(SeatRow)
    query = _recall(scope, func.min(recaller.name)).add_columns(func.min(narrator.name))
    for seat, role in ((recaller, SceneRow.recaller), (narrator, SceneRow.narrator)):
        query = query.join(seat, and_(col(seat.game_id) == SceneRow.game_id, col(seat.seat) == role))
    keys = (col(recaller.name_key), col(narrator.name_key))
    counted = _rows(store, query.add_columns(*keys).group_by(*keys))
    names = {
        key: name for row in counted for key, name in ((row[4], row[0]), (row[5], row[3]))
    }  # one spelling
    return {(names[who], names[whose]): Rate("", hits, of) for _, hits, of, _, who, whose in counted}


def forgotten_details(store: Store, scope: Scope) -> list[Rate]:
    """How often a first statement was wrong on each detail. A retry already knows which ones were right."""
    verdicts = [col(getattr(StatementRow, f"{detail}_right")) for detail in DETAILS]
    counts = (count for right in verdicts for count in (func.sum(cast(~right, Integer)), func.count(right)))
    first = and_(col(StatementRow.game_id) == GameRow.id, col(StatementRow.attempt) == 1)
    row = _rows(store, _games("espinas", scope, *counts).join(StatementRow, first))[0]
    return [Rate(*rate) for rate in zip(DETAILS, row[::2], row[1::2], strict=True) if rate[2]]


def truces(store: Store, scope: Scope) -> list[Rate]:
    """Where every Truce ended up. A gift only moves one, so it is not among them."""
    uses = ("looks", "retries", "saves", "unspent")
    sums = (func.coalesce(func.sum(getattr(ResultRow, use)), 0) for use in uses)
    counts = _rows(store, _games("espinas", scope, *sums))[0]
    return [Rate(use, count, sum(counts)) for use, count in zip(uses, counts, strict=True) if any(counts)]


def deaths(store: Store, scope: Scope) -> list[Rate]:
    """By Character, however its name was spelt. Those never named share the empty label."""
    query = _games("espinas", scope, col(CharacterRow.name), *_tally(col(CharacterRow.died)))
    query = query.join(CharacterRow, col(CharacterRow.game_id) == GameRow.id).group_by(CharacterRow.name)
    spellings = defaultdict(list)
    for rate in _rates(store, query.order_by(func.count().desc())):
        spellings[fold(rate.label)].append(rate)
    return [
        Rate(rates[0].label, sum(rate.hits for rate in rates), sum(rate.of for rate in rates))
        for rates in spellings.values()
    ]


def wins_by_spirit(store: Store, scope: Scope) -> list[Rate]:
    spirit = and_(col(SeatRow.game_id) == GameRow.id, col(SeatRow.seat) == ResultRow.spirit)
    query = _games("spirit", scope, func.min(SeatRow.name), *_tally(_WON)).join(SeatRow, spirit)
    return _rates(store, query.group_by(SeatRow.name_key))


def wins_by_player_count(store: Store, scope: Scope) -> list[Rate]:
    seats = select(func.count()).where(col(SeatRow.game_id) == GameRow.id).scalar_subquery().label("seats")
    query = _games("spirit", scope, seats, *_tally(_WON)).group_by(seats).order_by(seats)
    return [rate for rate in _rates(store, query) if rate.label != "0"]  # an import may name nobody


def missed_conditions(store: Store, scope: Scope) -> list[Rate]:
    """Of the lost séances, how many missed only the `card`, only the `listening`, or `both`."""
    card, heard = col(ResultRow.right_card), col(ResultRow.listening) >= col(ResultRow.level)
    query = _games("spirit", scope, card, heard, func.count()).where(~_WON).group_by(card, heard)
    counts = {(right, listened): count for right, listened, count in _rows(store, query)}
    cases = {"card": (False, True), "listening": (True, False), "both": (False, False)}
    total = sum(counts.get(case, 0) for case in cases.values())
    return [Rate(label, counts.get(case, 0), total) for label, case in cases.items() if total]


def _games(kind: str, scope: Scope, *columns: Any) -> Select[Any]:
    conditions: list[Condition] = [col(GameRow.kind) == kind, col(ResultRow.result) != "abandoned"]
    if scope.board and has(kind, "mode"):
        conditions.append(scope.board.holds)
    if scope.group:
        conditions.append(col(GameRow.table_key) == scope.group)
    if scope.since:
        conditions.append(col(GameRow.day) >= scope.since)
    if scope.until:
        conditions.append(col(GameRow.day) <= scope.until)
    return select(*columns).select_from(GameRow).join(ResultRow, ITS_GAME).where(*conditions)


def _recall(scope: Scope, label: Any) -> Select[Any]:
    query = _games("espinas", scope, label, *_tally(col(SceneRow.resolved)))
    recalled = and_(col(SceneRow.game_id) == GameRow.id, col(SceneRow.resolved).is_not(None))
    return query.join(SceneRow, recalled)


def _tally(hit: Any) -> tuple[Any, Any]:
    return func.sum(cast(hit, Integer)), func.count()


def _series(store: Store, query: Select[Any]) -> Series:
    rows = _rows(store, query.order_by(*NEWEST_FIRST).limit(MOST_POINTS))
    total = _rows(store, query.with_only_columns(func.count()))[0][0]
    return Series(tuple(Point(*row) for row in reversed(rows)), total)


def _rates(store: Store, query: Select[Any]) -> list[Rate]:
    return [Rate(str(label), hits, of) for label, hits, of in _rows(store, query)]


def _rows(store: Store, query: Executable) -> list[Any]:
    with store.read() as session:
        return list(session.connection().execute(query))
