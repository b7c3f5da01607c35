"""Checking the file, the checksums, and every game against its stored results."""

from collections.abc import Container, Iterable

from sqlalchemy import text
from sqlmodel import Session, SQLModel, col, select

from db.games import log
from db.games.game_type import Results
from db.games.registry import GAME_TYPES
from db.games.results import search_text, table_key
from db.sqlite import checksums, soundness
from db.sqlite.checksums import KINDS, Group
from db.sqlite.connection import driver
from db.sqlite.store import Store, session_on
from db.sqlite.tables import RESULT_TABLES, GameRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.seats import FEWEST
from engine.text import name_key

DERIVED = [str(table.__tablename__) for table in RESULT_TABLES]  # from the steps, where a game has any

_WORDS = {
    "result": ("won", "lost", "abandoned"),
    "mode": ("", "normal", "easy"),
    "fate": ("", "beyond", "stays", "limbo"),
}


def examine(store: Store, only: Container[str] | None = None) -> tuple[int, list[VeladaError]]:
    """How many games there are, and what is wrong. It changes nothing.

    It replays every game, or `only` those. The checksums of all are checked either way.
    """
    damaged = soundness.damage(store.path)
    # On a copy, so that a table in play never waits.
    with soundness.snapshot(store.path) as private, session_on(private) as session:
        if not damaged and not soundness.is_legible(private):
            raise VeladaError("db_damaged", path=store.path)
        searchable = soundness.can_search(private)
        faults = faults_in(damaged) + ([] if searchable else [VeladaError("index_damaged")])
        private.text_factory = lambda text: text.decode(errors="replace")
        ids, known = session.exec(select(GameRow.id)).all(), {group.owner for group in damaged}
        asked = (game_id for game_id in ids if game_id not in known and (only is None or game_id in only))
        found = (fault_of(session, game_id, searchable) for game_id in asked)
        return len(ids), faults + list(filter(None, found))


def faults_in(damaged: Iterable[Group]) -> list[VeladaError]:
    """One for each damaged game, and one for all else."""
    games, others = {}, False
    for table, owner in damaged:
        if KINDS.get(table) != "game":
            others = True
        elif table not in DERIVED or owner not in games:
            games[owner] = VeladaError("results_differ" if table in DERIVED else "game_damaged", id=owner)
    return [*games.values(), *[VeladaError("other_damaged")] * others]


def fault_of(session: Session, game_id: str, searchable: bool) -> VeladaError | None:
    try:
        game = log.find(session, game_id)
        if not _agrees(session, game, results_of(session, game), searchable):
            return VeladaError("results_differ", id=game_id)
    except VeladaError as fault:
        return fault
    return None


def seats_of(session: Session, game: GameRow) -> list[SeatRow]:
    return list(session.exec(select(SeatRow).where(SeatRow.game_id == game.id).order_by(col(SeatRow.seat))))


def results_of(session: Session, game: GameRow) -> Results | None:
    """What should be stored for a game. Refuses one whose own record is damaged."""
    seats = seats_of(session, game)
    named = len(seats) >= FEWEST and all(seat.name_key == name_key(seat.name) for seat in seats)
    if named and game.kind in GAME_TYPES and game.origin in ("played", "simulated"):
        game_type = GAME_TYPES[game.kind]
        state = log.read(session, game_type, game).state
        return game_type.results(state) if state.result else None
    # An imported game has no steps: its result is all there is.
    row = session.get(ResultRow, game.id) if game.origin == "imported" and game.kind in GAME_TYPES else None
    whole = checksums.is_whole(driver(session.connection()), game.id, ("game", "seat", "result"))
    if whole and named and row and all(getattr(row, column) in words for column, words in _WORDS.items()):
        return Results(ResultRow(**row.model_dump()))
    raise VeladaError("game_damaged", id=game.id)


def _agrees(session: Session, game: GameRow, results: Results | None, searchable: bool) -> bool:
    stored: list[SQLModel] = []
    for table in RESULT_TABLES:
        stored += session.exec(select(table).where(table.game_id == game.id))
    if searchable:
        index = text("SELECT words FROM story_index WHERE rowid = :number")
        words = session.connection().execute(index, {"number": game.number}).scalar()
        if words != (search_text(results) if results else None):
            return False
    return (
        game.ended == bool(results)
        and game.table_key == table_key(seat.name for seat in seats_of(session, game))
        and _contents(stored) == _contents([results.result, *results.details] if results else [])
    )


def _contents(rows: list[SQLModel]) -> list[str]:
    return sorted(repr(sorted(row.model_dump(exclude={"game_id"}).items())) for row in rows)
