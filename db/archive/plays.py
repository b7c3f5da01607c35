"""The ended games, as plays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from sqlalchemy import Select
from sqlmodel import Session, col, func, select

from db.formats.games import FATES, MODES, PLAY_FORMATS, RESULTS
from db.formats.record import COUNTS, Play
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.seats import FEWEST

# What a play and a stored result have in common.
RESULT_FIELDS = [field.name for field in fields(Play) if field.name in ResultRow.model_fields]


def plays(store: Store) -> list[Play]:
    """Oldest first, in the order played."""
    with store.snapshot() as session:
        return assemble(*rows(session))


def play(store: Store, game_id: str) -> Play:
    with store.read() as session:
        found = assemble(*rows(session, game_id))
    if not found:
        raise VeladaError("no_such_game")
    return found[0]


def count(store: Store) -> int:
    with store.read() as session:
        return session.exec(select(func.count()).select_from(ResultRow)).one()


def rows(session: Session, game_id: str | None = None) -> tuple[Sequence[Any], Sequence[Any]]:
    seats = select(SeatRow.game_id, SeatRow.name).order_by(col(SeatRow.game_id), col(SeatRow.seat))
    heading = (col(GameRow.id), col(GameRow.day), col(GameRow.kind), col(JourneyRow.name))
    ended = (
        Select[Any](*heading, *(getattr(ResultRow, name) for name in RESULT_FIELDS))
        .outerjoin(ResultRow, col(GameRow.id) == ResultRow.game_id)
        .outerjoin(JourneyRow, col(JourneyRow.id) == GameRow.journey_id)
        .where(col(GameRow.ended).is_not(False) | col(ResultRow.game_id).is_not(None))
        .order_by(col(GameRow.day), col(GameRow.number))
    )
    if game_id is not None:
        seats, ended = seats.where(SeatRow.game_id == game_id), ended.where(col(GameRow.id) == game_id)
    return session.connection().execute(ended).all(), session.connection().execute(seats).all()


def assemble(ended: Sequence[Any], seats: Sequence[Any]) -> list[Play]:
    players = defaultdict(list)
    for game, name in seats:
        players[game].append(name)
    found = []
    for game, day, kind, journey, *values in ended:
        results = dict(zip(RESULT_FIELDS, values, strict=True))
        play = Play(game, day, kind, tuple(players[game]), journey=journey or "", **results)
        if play.result is None:
            raise VeladaError("results_differ", id=game)
        if not _is_legible(play):
            raise VeladaError("game_damaged", id=game)
        found.append(play)
    return found


def _is_legible(play: Play) -> bool:
    """So that an export never passes damage on as if it were a play."""
    return (
        len(play.players) >= FEWEST
        and play.game in PLAY_FORMATS
        and (play.result in RESULTS and play.mode in ("", *MODES) and play.fate in ("", *FATES))
        and not any(isinstance(getattr(play, name), str | bytes | float) for name in COUNTS)
    )
