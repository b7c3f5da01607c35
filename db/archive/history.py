"""Ended games, a page at a time, and their ranking. It reads results only, so it can spoil nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, func, select

from db.games import log
from db.games.registry import GAME_TYPES
from db.sqlite.store import Store
from db.sqlite.tables import CharacterRow, ExchangeRow, GameRow, JourneyRow, ResultRow, SceneRow, SeatRow
from engine.errors import VeladaError

PAGE = 10
LATELY = 20  # games
AT_ONCE = 500  # games in one query, since SQLite limits its parameters

Condition = ColumnElement[bool]
ITS_GAME = col(ResultRow.game_id) == GameRow.id
RANKED = and_(col(ResultRow.result) == "won", col(ResultRow.score).is_not(None))
NEWEST_FIRST = (col(GameRow.day).desc(), col(GameRow.number).desc())


@dataclass(frozen=True)
class Board:
    """Games of Espinas that rank together."""

    mode: str
    starter: bool = False

    @property
    def key(self) -> str:
        """As a page's address names it."""
        return self.mode + "-starter" * self.starter

    @property
    def holds(self) -> Condition:
        return and_(col(ResultRow.mode) == self.mode, col(ResultRow.starter) == self.starter)


BOARDS = (Board("normal"), Board("easy"), Board("normal", True), Board("easy", True))


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    origin: str
    day: date
    players: tuple[str, ...]
    journey_id: str | None
    journey: str  # its name
    outcome: ResultRow
    number: int  # the order in which the games were begun
    # What a title can be made of, in their own order.
    cast: tuple[CharacterRow, ...]
    scenes: tuple[SceneRow, ...]
    exchanges: tuple[ExchangeRow, ...]


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]
    number: int  # from 1
    total: int  # games, over all pages

    @property
    def last(self) -> int:
        return _last_page(self.total)


@dataclass(frozen=True)
class Ranking:
    page: Page
    ranks: dict[str, int]  # by game, for those on the page that have one
    ranked: int


def entry(store: Store, game_id: str) -> Entry:
    with store.read() as session:
        game = log.find(session, game_id)
        if not game.ended:
            raise VeladaError("story_unfinished")
        return _entries(session, [game.number])[0]


def last_night(store: Store) -> Entry | None:
    """The newest game that was won or lost."""
    played = select(GameRow.number).join(ResultRow, ITS_GAME).where(ResultRow.result != "abandoned")
    with store.read() as session:
        return next(
            iter(_entries(session, session.exec(played.order_by(*NEWEST_FIRST).limit(1)).all())), None
        )


def record(store: Store, board: Board) -> Entry | None:
    """The first game to have made the best score."""
    best = select(func.max(ResultRow.score)).where(board.holds).scalar_subquery()
    games = (
        select(GameRow.number).join(ResultRow, ITS_GAME).where(board.holds, RANKED, ResultRow.score == best)
    )
    with store.read() as session:
        first = session.exec(games.order_by(col(GameRow.day), col(GameRow.number)).limit(1)).all()
        return next(iter(_entries(session, first)), None)


def latest(store: Store, kind: str | None = None, page: int = 1) -> Page:
    with store.read() as session:
        return newest(session, [], kind, page)


def days_played(store: Store, first: date, last: date) -> tuple[date, date] | None:
    """The first and last of those days on which there is an ended game."""
    ends = select(func.min(GameRow.day), func.max(GameRow.day))
    with store.read() as session:
        earliest, latest = session.exec(
            ends.where(col(GameRow.ended), col(GameRow.day).between(first, last))
        ).one()
    return (earliest, latest) if earliest else None


def between(store: Store, first: date, last: date) -> list[Entry]:
    """Every ended game from one day to another, oldest first."""
    ended = select(GameRow.number).where(col(GameRow.ended), col(GameRow.day).between(first, last))
    with store.snapshot() as session:
        numbers = session.exec(ended.order_by(col(GameRow.day), col(GameRow.number))).all()
        pages = (numbers[at : at + AT_ONCE] for at in range(0, len(numbers), AT_ONCE))
        return [entry for page in pages for entry in _entries(session, page)]


def newest(session: Session, conditions: Sequence[Condition], kind: str | None, page: int) -> Page:
    """A page of the ended games that meet these conditions on GameRow."""
    # `IS NOT 0` keeps SQLite on the index by day, which it can stop reading after one page.
    conditions = [col(GameRow.ended).is_not(False), *conditions]
    if kind:
        conditions.append(col(GameRow.kind) == kind)
    total = session.exec(select(func.count()).select_from(GameRow).where(*conditions)).one()
    return _page(session, select(GameRow.number).where(*conditions).order_by(*NEWEST_FIRST), total, page)


def boards(store: Store) -> list[Board]:
    """Those that hold a game won or lost. The first is the one that the group has played most of late."""
    played = select(ResultRow.mode, ResultRow.starter).where(ResultRow.result != "abandoned")
    newest = played.join(GameRow, ITS_GAME).where(GameRow.kind == "espinas").order_by(*NEWEST_FIRST)
    with store.read() as session:
        lately = [Board(*row) for row in session.exec(newest.limit(LATELY))]
        held = [
            board
            for board in BOARDS
            if board in lately or session.exec(played.where(board.holds).limit(1)).first()
        ]
    return sorted(held, key=lambda board: (-lately.count(board), [*lately, board].index(board)))


def kinds(store: Store) -> list[str]:
    """The games of which one was won or lost."""
    played = select(GameRow.id).join(ResultRow, ITS_GAME).where(ResultRow.result != "abandoned").limit(1)
    with store.read() as session:
        return [kind for kind in GAME_TYPES if session.exec(played.where(GameRow.kind == kind)).first()]


def ranking(store: Store, board: Board, page: int = 1) -> Ranking:
    """Best first, and the earlier of two equal scores. Losses follow, unranked."""
    shown = (board.holds, col(ResultRow.result) != "abandoned")
    order = (RANKED.desc(), col(ResultRow.score).desc(), col(GameRow.day), col(GameRow.number))
    with store.read() as session:
        total = session.exec(select(func.count()).select_from(ResultRow).where(*shown)).one()
        numbers = select(GameRow.number).join(ResultRow, ITS_GAME).where(*shown).order_by(*order)
        found, scores = _page(session, numbers, total, page), _scores(session, board)
    ranks = {each.id: place for each in found.entries if (place := _place(each.outcome, scores))}
    return Ranking(found, ranks, sum(scores.values()))


def rank(store: Store, game_id: str) -> tuple[int, int] | None:
    """A game's rank, and how many are ranked with it. None for one that has no rank."""
    with store.read() as session:
        outcome = session.get(ResultRow, game_id)
        if outcome is None:
            return None
        scores = _scores(session, Board(outcome.mode, outcome.starter))
    place = _place(outcome, scores)
    return (place, sum(scores.values())) if place else None


def _scores(session: Session, board: Board) -> dict[int, int]:
    """How many games made each score."""
    counts = select(ResultRow.score, func.count()).where(board.holds, RANKED).group_by(col(ResultRow.score))
    return {score: count for score, count in session.exec(counts) if score is not None}


def _place(outcome: ResultRow, scores: dict[int, int]) -> int | None:
    if outcome.result != "won" or outcome.score is None:
        return None
    return 1 + sum(count for score, count in scores.items() if score > outcome.score)


def _last_page(total: int) -> int:
    return max(1, -(-total // PAGE))


def _page(session: Session, numbers: Any, total: int, page: int) -> Page:
    page = min(max(page, 1), _last_page(total))  # an address may outlive the games on its page
    found = session.exec(numbers.limit(PAGE).offset((page - 1) * PAGE)).all()
    return Page(_entries(session, found), page, total)


def _entries(session: Session, numbers: Sequence[int | None]) -> tuple[Entry, ...]:
    rows = session.exec(
        select(GameRow, ResultRow, JourneyRow.name)
        .outerjoin(ResultRow, ITS_GAME)
        .outerjoin(JourneyRow, col(JourneyRow.id) == GameRow.journey_id)
        .where(col(GameRow.number).in_(numbers))
    ).all()
    seats = select(SeatRow.game_id, SeatRow.name).where(col(SeatRow.game_id).in_(row[0].id for row in rows))
    players = defaultdict(list)
    for game_id, name in session.exec(seats.order_by(col(SeatRow.seat))):
        players[game_id].append(name)
    cast, scenes, exchanges = (
        _by_game(session, table, players) for table in (CharacterRow, SceneRow, ExchangeRow)
    )
    found = {}
    for game, outcome, journey in rows:
        if outcome is None:
            raise VeladaError("results_differ", id=game.id)
        found[game.number] = Entry(
            game.id,
            game.kind,
            game.origin,
            game.day,
            tuple(players[game.id]),
            game.journey_id,
            journey or "",
            outcome,
            game.number or 0,
            cast[game.id],
            scenes[game.id],
            exchanges[game.id],
        )
    return tuple(found[number] for number in numbers)


def _by_game(session: Session, table: Any, games: Iterable[str]) -> dict[str, tuple[Any, ...]]:
    found: dict[str, tuple[Any, ...]] = defaultdict(tuple)
    rows = select(table).where(table.game_id.in_(games)).order_by(*table.__table__.primary_key)
    for row in session.exec(rows):
        found[row.game_id] += (row,)
    return found
