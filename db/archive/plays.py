"""The ended games, as plays."""

from collections import defaultdict
from dataclasses import fields

from sqlmodel import Session, col, func, select

from db.formats.record import Play
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, ResultRow, SeatRow
from engine.errors import VeladaError

# What a play and a stored result have in common.
RESULT_FIELDS = [field.name for field in fields(Play) if field.name in ResultRow.model_fields]


def plays(store: Store) -> list[Play]:
    """Oldest first, in the order played."""
    with store.read() as session:
        return read(session)


def play(store: Store, game_id: str) -> Play:
    with store.read() as session:
        found = read(session, game_id)
    if not found:
        raise VeladaError("no_such_game")
    return found[0]


def count(store: Store) -> int:
    with store.read() as session:
        return session.exec(select(func.count()).select_from(ResultRow)).one()


def read(session: Session, game_id: str | None = None) -> list[Play]:
    seats = select(SeatRow.game_id, SeatRow.name).order_by(col(SeatRow.game_id), col(SeatRow.seat))
    ended = (
        select(ResultRow, col(GameRow.day), GameRow.kind, JourneyRow.name)
        .join(GameRow, col(GameRow.id) == ResultRow.game_id)
        .outerjoin(JourneyRow, col(JourneyRow.id) == GameRow.journey_id)
        .order_by(col(GameRow.day), col(GameRow.number))
    )
    if game_id is not None:
        seats, ended = seats.where(SeatRow.game_id == game_id), ended.where(GameRow.id == game_id)
    players = defaultdict(list)
    for game, name in session.exec(seats):
        players[game].append(name)
    return [
        Play(
            id=result.game_id,
            date=day,
            game="espinas" if kind == "espinas" else "spirit",
            players=tuple(players[result.game_id]),
            journey=journey or "",
            **{name: getattr(result, name) for name in RESULT_FIELDS},
        )
        for result, day, kind, journey in session.exec(ended)
    ]
