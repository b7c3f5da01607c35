"""The people who have played. Renaming or merging them changes every game they sat in."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Integer, Select, bindparam, cast, select, update
from sqlmodel import Session, col, func

from db.games.results import table_key
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import FormerNameRow, GameRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.seats import player_name
from engine.text import fold, name_key


@dataclass(frozen=True)
class Player:
    name: str
    games: int  # won or lost
    won: int
    last_played: date


def roster(store: Store) -> list[Player]:
    """By name, so that two spellings of one person stand together."""
    results = (col(ResultRow.result).in_(("won", "lost")), col(ResultRow.result) == "won")
    counts = (func.coalesce(func.sum(cast(result, Integer)), 0) for result in results)
    query: Any = (
        select(func.min(SeatRow.name), *counts, func.max(GameRow.day))
        .join(GameRow, col(GameRow.id) == SeatRow.game_id)
        .outerjoin(ResultRow, col(ResultRow.game_id) == GameRow.id)
        .group_by(SeatRow.name_key)
    )
    with store.read() as session:
        players = [Player(*row) for row in session.connection().execute(query)]
    return sorted(players, key=lambda player: (fold(player.name), player.name))


def rename(store: Store, name: str, new_name: str) -> str:
    """Returns the new name as it was stored."""
    new_name = player_name(new_name)
    with store.write() as session:
        _stored(session, name)
        if name_key(new_name) != name_key(name) and (taken := _spelling(session, new_name)):
            raise VeladaError("player_exists", name=taken)
        _reseat(session, name, new_name)
    return new_name


def check_merge(store: Store, name: str, into: str) -> None:
    with store.read() as session:
        _check_merge(session, name, into)


def merge(store: Store, name: str, into: str) -> None:
    """Give one player's games to another. Only the backup can take that back."""
    check_merge(store, name, into)
    backup.automatic(store.folder, "merge")
    with store.write() as session:
        _check_merge(session, name, into)
        _reseat(session, name, _stored(session, into))


def _check_merge(session: Session, name: str, into: str) -> None:
    name, into = _stored(session, name), _stored(session, into)
    if name == into:
        raise VeladaError("merge_with_self")
    both = (col(GameRow.id).in_(_games_of(player)) for player in (name, into))
    count, day = session.connection().execute(select(func.count(), func.max(GameRow.day)).where(*both)).one()
    if count:
        raise VeladaError("merge_sat_together", name=name, other=into, n=count, day=day)


def _games_of(name: str) -> Select[Any]:
    return select(col(SeatRow.game_id)).where(col(SeatRow.name_key) == name_key(name))


def _spelling(session: Session, name: str) -> str | None:
    return session.scalar(select(func.min(SeatRow.name)).where(col(SeatRow.name_key) == name_key(name)))


def _stored(session: Session, name: str) -> str:
    if found := _spelling(session, name):
        return found
    raise VeladaError("no_such_player", name=name)


def _remember(session: Session, name: str, new_name: str) -> None:
    session.merge(FormerNameRow(name_key=name_key(name), name=name))
    for former in session.scalars(select(FormerNameRow)).all():
        if name_key(former.name) == name_key(name):
            former.name = new_name
            if former.name_key == name_key(new_name):  # they have taken it back
                session.delete(former)


def _reseat(session: Session, name: str, new_name: str) -> None:
    _remember(session, name, new_name)
    sql = session.connection().execute
    theirs = update(SeatRow).where(col(SeatRow.name_key) == name_key(name))
    sql(theirs.values(name=new_name, name_key=name_key(new_name)))
    tables = defaultdict(list)
    seats = select(col(SeatRow.game_id), col(SeatRow.name))
    for game_id, player in sql(seats.where(col(SeatRow.game_id).in_(_games_of(new_name)))):
        tables[game_id].append(player)
    regroup = update(GameRow).where(col(GameRow.id) == bindparam("game")).values(table_key=bindparam("key"))
    sql(regroup, [{"game": game_id, "key": table_key(players)} for game_id, players in tables.items()])
