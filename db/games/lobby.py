"""What the home and setup pages ask: unfinished games, and who has played before."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlmodel import Session, col, func, select

from db.games.log import find
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, SeatRow
from engine.text import name_key


@dataclass(frozen=True)
class Heading:
    id: str
    kind: str
    origin: str
    day: date
    players: tuple[str, ...]
    ended: bool
    began: datetime | None  # by the table's clock


def heading(store: Store, game_id: str) -> Heading:
    with store.read() as session:
        return _heading(session, find(session, game_id))


def find_heading(store: Store, game_id: str) -> Heading | None:
    with store.read() as session:
        game = session.exec(select(GameRow).where(GameRow.id == game_id)).first()
        return _heading(session, game) if game else None


def same_group(some: Sequence[str], others: Sequence[str]) -> bool:
    """Whether at least half of the smaller group plays in both."""
    shared = set(map(name_key, some)) & set(map(name_key, others))
    return 2 * len(shared) >= min(len(some), len(others))


def unfinished(store: Store) -> list[Heading]:
    with store.read() as session:
        games = select(GameRow).where(col(GameRow.ended).is_(False)).order_by(col(GameRow.number).desc())
        return [_heading(session, game) for game in session.exec(games).all()]


def successors(store: Store, game_id: str, players: Sequence[str]) -> list[str]:
    """The unfinished games that this game's group began after it, the newest first."""
    own = select(GameRow.number).where(GameRow.id == game_id).scalar_subquery()
    later = select(GameRow).where(col(GameRow.ended).is_(False), col(GameRow.number) > own)
    with store.read() as session:
        games = session.exec(later.order_by(col(GameRow.number).desc())).all()
        return [game.id for game in games if same_group(players, _heading(session, game).players)]


def latest(store: Store, kind: str | None = None) -> Heading | None:
    """The last game begun in Velada."""
    games = select(GameRow).where(GameRow.origin != "imported").order_by(col(GameRow.number).desc())
    with store.read() as session:
        game = session.exec((games.where(GameRow.kind == kind) if kind else games).limit(1)).first()
        return _heading(session, game) if game else None


def known_players(store: Store) -> list[str]:
    """Everyone who has played, the regulars first."""
    names = select(func.min(SeatRow.name)).group_by(SeatRow.name_key).order_by(func.count().desc())
    with store.read() as session:
        return list(session.exec(names))


def _heading(session: Session, game: GameRow) -> Heading:
    names = select(SeatRow.name).where(SeatRow.game_id == game.id).order_by(col(SeatRow.seat))
    began = datetime.fromisoformat(game.began_at) if game.began_at else None
    return Heading(game.id, game.kind, game.origin, game.day, tuple(session.exec(names)), game.ended, began)
