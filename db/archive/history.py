"""Ended games, a page at a time, and their ranking. It reads results only, so it can spoil nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, func, select

from db.games import log
from db.sqlite.store import Store
from db.sqlite.tables import CharacterRow, GameRow, JourneyRow, ResultRow, SceneRow, SeatRow
from engine.errors import VeladaError

PAGE = 10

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


def latest(store: Store, kind: str | None = None, page: int = 1) -> Page:
    with store.read() as session:
        return newest(session, [], kind, page)


def newest(session: Session, conditions: Sequence[Condition], kind: str | None, page: int) -> Page:
    """A page of the ended games that meet these conditions on GameRow."""
    # `IS NOT 0` keeps SQLite on the index by day, which it can stop reading after one page.
    conditions = [col(GameRow.ended).is_not(False), *conditions]
    if kind:
        conditions.append(col(GameRow.kind) == kind)
    total = session.exec(select(func.count()).select_from(GameRow).where(*conditions)).one()
    return _page(session, select(GameRow.number).where(*conditions).order_by(*NEWEST_FIRST), total, page)


def boards(store: Store) -> list[Board]:
    """Those that hold a game won or lost."""
    played = select(ResultRow.game_id).where(ResultRow.result != "abandoned").limit(1)
    with store.read() as session:
        return [board for board in BOARDS if session.exec(played.where(board.holds)).first()]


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


def scenes(store: Store) -> list[dict[str, Any]]:
    """Every Scene of the ended games, in the order told, with its game's id and date and names for seats."""
    told = select(SceneRow, col(GameRow.day)).join(GameRow, col(GameRow.id) == SceneRow.game_id)
    cast = select(CharacterRow.game_id, CharacterRow.seat, CharacterRow.name)
    with store.read() as session:
        found = session.exec(told.order_by(col(GameRow.day), col(GameRow.number), col(SceneRow.time))).all()
        seats = session.exec(select(SeatRow.game_id, SeatRow.seat, SeatRow.name))
        players: dict[tuple[str, int | None], str] = {(game, seat): name for game, seat, name in seats}
        characters = {(game, seat): name for game, seat, name in session.exec(cast)}
    return [
        scene.model_dump(exclude={"game_id"})
        | {
            "id": scene.game_id,
            "date": day,
            "narrator": players[scene.game_id, scene.narrator],
            "character": characters[scene.game_id, scene.narrator],
            "recaller": players.get((scene.game_id, scene.recaller)),
        }
        for scene, day in found
    ]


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
    found = {}
    for game, outcome, journey in rows:
        if outcome is None:
            raise VeladaError("results_differ", id=game.id)
        seated = tuple(players[game.id])
        found[game.number] = Entry(
            game.id, game.kind, game.origin, game.day, seated, game.journey_id, journey or "", outcome
        )
    return tuple(found[number] for number in numbers)
