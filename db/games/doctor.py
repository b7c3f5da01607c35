"""Checking every game against its stored results, and rebuilding what follows from the steps."""

from sqlalchemy import text
from sqlmodel import Session, SQLModel, col, select

from db.games import log
from db.games.game_type import Results
from db.games.registry import GAME_TYPES
from db.games.results import search_text, table_key, write_results
from db.sqlite import backup, soundness
from db.sqlite.store import Store
from db.sqlite.tables import RESULT_TABLES, GameRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.seats import FEWEST
from engine.text import name_key

REPAIRABLE = ("results_differ", "index_damaged")

_WORDS = {
    "result": ("won", "lost", "abandoned"),
    "mode": ("", "normal", "easy"),
    "fate": ("", "beyond", "stays", "limbo"),
}


def examine(store: Store) -> tuple[int, list[VeladaError]]:
    """How many games there are, and what is wrong. It changes nothing."""
    with soundness.snapshot(store.path) as private:
        if not soundness.is_legible(private):
            raise VeladaError("db_damaged", path=store.path)
        searchable = soundness.can_search(private)
    faults = [] if searchable else [VeladaError("index_damaged")]
    with store.read() as session:
        ids = session.exec(select(GameRow.id)).all()
    for game_id in ids:
        with store.read() as session:  # one game at a time, so that a table in play never waits long
            game = session.exec(select(GameRow).where(GameRow.id == game_id)).first()
            try:
                if game and not _agrees(session, game, _results(session, game), searchable):
                    faults.append(VeladaError("results_differ", id=game_id))
            except VeladaError as fault:
                faults.append(fault)
    return len(ids), faults


def repair(store: Store) -> int:
    """Rebuild the results and the search index where they are wrong. Returns how many games that took."""
    faults = examine(store)[1]
    backup.automatic(store.folder, "repair")
    if any(fault.key == "index_damaged" for fault in faults):
        _empty_the_index(store)
        faults = examine(store)[1]
    ids = [str(fault.values["id"]) for fault in faults if fault.key == "results_differ"]
    for game_id in ids:
        with store.write() as session:
            game = log.find(session, game_id)
            results = _results(session, game)
            game.table_key = table_key(seat.name for seat in _seats(session, game))
            game.ended = True  # so that whatever is stored goes first
            write_results(session, game, results)
    if ids:
        backup.afterwards(store.folder)
    return len(ids)


def _empty_the_index(store: Store) -> None:
    with store.write() as session:
        sql = session.connection().exec_driver_sql
        # A damaged index cannot be opened, not even to be dropped: take it out of the schema by hand.
        sql("PRAGMA writable_schema=ON")
        sql("DELETE FROM sqlite_master WHERE type = 'table' AND rootpage = 0")
        sql("PRAGMA writable_schema=RESET")
        for part in ("data", "idx", "content", "docsize", "config"):
            sql(f"DROP TABLE IF EXISTS story_index_{part}")
        sql("CREATE VIRTUAL TABLE story_index USING fts5(words)")


def _seats(session: Session, game: GameRow) -> list[SeatRow]:
    return list(session.exec(select(SeatRow).where(SeatRow.game_id == game.id).order_by(col(SeatRow.seat))))


def _results(session: Session, game: GameRow) -> Results | None:
    """What should be stored for a game. Refuses one whose own record is damaged."""
    seats = _seats(session, game)
    named = len(seats) >= FEWEST and all(seat.name_key == name_key(seat.name) for seat in seats)
    if named and game.kind in GAME_TYPES and game.origin in ("played", "simulated"):
        game_type = GAME_TYPES[game.kind]
        state = log.read(session, game_type, game).state
        return game_type.results(state) if state.result else None
    # An imported game has no steps: its result is all there is.
    row = session.get(ResultRow, game.id) if game.origin == "imported" and game.kind in GAME_TYPES else None
    if named and row and all(getattr(row, column) in words for column, words in _WORDS.items()):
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
        and game.table_key == table_key(seat.name for seat in _seats(session, game))
        and _contents(stored) == _contents([results.result, *results.details] if results else [])
    )


def _contents(rows: list[SQLModel]) -> list[str]:
    return sorted(repr(sorted(row.model_dump(exclude={"game_id"}).items())) for row in rows)
