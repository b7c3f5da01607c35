"""Checking the database, and every game against its stored results. It changes nothing."""

from typing import Any

from sqlalchemy import text
from sqlmodel import Session, SQLModel, select

from db.games import log
from db.games.espinas import ESPINAS
from db.games.kind import Kind
from db.games.results import search_text
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from db.sqlite.tables import CharacterRow, GameRow, ResultRow, SceneRow
from engine.errors import VeladaError

KINDS: dict[str, Kind[Any]] = {kind.name: kind for kind in (ESPINAS, SPIRIT)}


def examine(store: Store) -> tuple[int, list[VeladaError]]:
    """How many games there are, and what is wrong."""
    with store.read() as session:
        sql = session.connection().exec_driver_sql
        broken = sql("PRAGMA integrity_check(1)").scalar() != "ok" or sql("PRAGMA foreign_key_check").first()
        for table in SQLModel.metadata.tables.values():
            session.connection().execute(table.select().limit(1))  # a lost table or column raises
        ids = session.exec(select(GameRow.id)).all()
    faults = [VeladaError("db_damaged", path=store.path)] if broken else []
    for game_id in ids:
        try:
            with store.read() as session:  # one game at a time, so that a table in play never waits long
                _examine_game(session, log.find(session, game_id))
        except VeladaError as fault:
            faults.append(fault)
    return len(ids), faults


def _examine_game(session: Session, game: GameRow) -> None:
    stored: list[SQLModel] = []
    for table in (ResultRow, CharacterRow, SceneRow):
        stored += session.exec(select(table).where(table.game_id == game.id))
    if game.origin == "imported":
        agrees = game.ended and bool(stored)
    elif game.kind not in KINDS:
        agrees = False
    else:
        kind = KINDS[game.kind]
        state = log.read(session, kind, game).state
        results = kind.results(state) if state.result else None
        index = text("SELECT words FROM story_index WHERE rowid = :number")
        words = session.connection().execute(index, {"number": game.number}).scalar()
        agrees = (
            game.ended == bool(results)
            and _contents(stored) == _contents([results.result, *results.details] if results else [])
            and words == (search_text(results) if results else None)
        )
    if not agrees:
        raise VeladaError("results_differ", id=game.id)


def _contents(rows: list[SQLModel]) -> list[str]:
    return sorted(repr(sorted(row.model_dump(exclude={"game_id"}).items())) for row in rows)
