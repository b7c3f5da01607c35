"""What imports read and write. Both happen in a file on the side, so no tap waits for a long one."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import Any
from uuid import uuid4

from sqlmodel import SQLModel, select

from db.archive import matching, names, plays
from db.archive.matching import Record, Sighting
from db.formats.record import Play
from db.games.results import table_key
from db.sqlite import checksums, scratch
from db.sqlite.connection import connect, driver, plain_errors
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, ResultRow, SeatRow, SightingRow
from engine.text import fold, name_key

Row = dict[str, Any]

_VERSION = """SELECT (SELECT count(*) || ' ' || total(number) FROM game WHERE ended),
    (SELECT count(*) || ' ' || total(settled) FROM sighting),
    (SELECT group_concat(name_key || name) FROM former_name),
    (SELECT group_concat(id || name) FROM journey)"""
_CHANGED = "(SELECT id FROM stage.changed)"
_BEFORE = (
    "PRAGMA main.cache_size=-100000",  # so that readers are kept out only while it commits
    f"DELETE FROM story_index WHERE rowid IN (SELECT number FROM main.game WHERE id IN {_CHANGED})",
    f"DELETE FROM main.seat WHERE game_id IN {_CHANGED}",
    f"DELETE FROM main.result WHERE game_id IN {_CHANGED}",
    "DELETE FROM main.sighting WHERE NOT settled AND (game_id, source, label) IN stage.mistaken",
    # What was known of a game before is no reason to change it back.
    f"UPDATE main.sighting SET settled = 1 WHERE NOT settled AND game_id IN {_CHANGED}",
)
_PLAIN = ("seat", "result")  # whose rows are only added, exactly as staged
_SAME_GAME = """ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, day = excluded.day,
    table_key = excluded.table_key, journey_id = excluded.journey_id"""
_SEEN_AGAIN = "ON CONFLICT (game_id, source, label, digest) DO UPDATE SET settled = 1 WHERE excluded.settled"
_AFTER = (
    """INSERT INTO story_index (rowid, words)
    SELECT number, words FROM stage.words CROSS JOIN main.game USING (id) ORDER BY number""",
    # Cards drawn stay drawn, in the Journey that the game has left.
    f"""UPDATE level SET game_id = NULL WHERE game_id IN {_CHANGED}
    AND journey_id IS NOT (SELECT journey_id FROM main.game WHERE game.id = level.game_id)""",
    f"""UPDATE level SET day = (SELECT day FROM main.game WHERE id = level.game_id)
    WHERE game_id IN {_CHANGED}""",
)


@dataclass(frozen=True)
class Ledger:
    """One look at the history."""

    version: tuple[Any, ...]  # differs once anything has happened that could change what is new
    games: list[Record]
    origins: dict[str, str]  # by id, for unfinished games too
    journeys: dict[str, str]  # ids, by name key
    names: names.Known
    deleted: set[str]  # the ids and digests by which deleted games were known


def read(store: Store) -> Ledger:
    with store.snapshot() as session:
        sql = session.connection().exec_driver_sql
        version, rows, known = tuple(sql(_VERSION).one()), plays.rows(session), names.Known(session)
        seen = sql("SELECT game_id, source, label, digest, settled FROM sighting").all()
        deleted = set(sql("SELECT subject FROM answer WHERE kind = 'deleted_game'").scalars())
        origins = dict(session.exec(select(GameRow.id, GameRow.origin)).all())
        journeys = session.exec(select(JourneyRow.name, JourneyRow.id)).all()
    sightings = defaultdict(list)
    for game_id, source, label, digest, settled in seen:
        sightings[game_id].append(Sighting(source, label, digest, bool(settled)))
    games = [matching.stored(play, sightings[play.id]) for play in plays.assemble(*rows)]
    return Ledger(version, games, origins, {name_key(name): id for name, id in journeys}, known, deleted)


def write(
    store: Store,
    ledger: Ledger,
    new: Sequence[Play],
    changed: Sequence[Play],
    seen: Iterable[tuple[str, Sighting]],
    mistaken: Iterable[tuple[str, Sighting]] = (),
) -> bool:
    """All or nothing. False, and nothing, if the history has moved since the ledger was read."""
    written = [*changed, *new]
    begun = _begun(written, ledger.journeys)
    journeys = ledger.journeys | {key: row["id"] for key, row in begun.items()}
    with plain_errors(Path(gettempdir())), scratch.partial(Path(gettempdir())) as file:
        with closing(connect(file)) as stage:
            stage.executescript("PRAGMA synchronous=OFF; BEGIN")
            _stage(stage, "changed", ["id"], ([play.id] for play in changed))
            _stage(stage, "words", ["id", "words"], ([play.id, fold(play.notes)] for play in written))
            _stage(
                stage, "mistaken", ["id", "app", "label"], ([id, it.source, it.label] for id, it in mistaken)
            )
            inserts = [
                _insert(stage, JourneyRow, begun.values()),
                _insert(stage, GameRow, (_game(play, journeys) for play in written)) + _SAME_GAME,
                _insert(stage, SightingRow, ({"game_id": id, **vars(each)} for id, each in seen))
                + _SEEN_AGAIN,
            ]
            _insert(stage, SeatRow, (_seat(it, *seat) for it in written for seat in enumerate(it.players)))
            _insert(stage, ResultRow, ({"game_id": play.id, **vars(play)} for play in written))
            for table in _PLAIN:
                checksums.sum_staged(stage, table)
            stage.execute("COMMIT")
        with store.write() as session:
            sql = session.connection().exec_driver_sql
            if tuple(sql(_VERSION).one()) != ledger.version:
                return False
            sql("ATTACH ? AS stage", (str(file),))
            for statement in (*_BEFORE, *inserts):
                sql(statement)
            for table in _PLAIN:
                checksums.insert_staged(session.connection(), driver(session.connection()).cursor(), table)
            for statement in _AFTER:
                sql(statement)
    return True


def _begun(written: Sequence[Play], known: Mapping[str, str]) -> dict[str, Row]:
    """The Journeys that these plays are the first to name."""
    begun: dict[str, Row] = {}
    for play in written:
        if play.journey and name_key(play.journey) not in known:
            row = {"id": str(uuid4()), "name": play.journey, "day": str(play.date)}
            begun.setdefault(name_key(play.journey), row)
    return begun


def _game(play: Play, journeys: Mapping[str, str]) -> Row:
    row = {"id": play.id, "kind": play.game, "origin": "imported", "day": str(play.date), "ended": True}
    return row | {"table_key": table_key(play.players), "journey_id": journeys.get(name_key(play.journey))}


def _seat(play: Play, seat: int, name: str) -> Row:
    return {"game_id": play.id, "seat": seat, "name": name, "name_key": name_key(name)}


def _insert(stage: sqlite3.Connection, model: type[SQLModel], rows: Iterable[Row]) -> str:
    """Stages the rows, and returns the statement that copies them into their table."""
    name = str(model.__tablename__)
    defaults = {column: None if f.is_required() else f.default for column, f in model.model_fields.items()}
    _stage(stage, name, list(defaults), ([row.get(*each) for each in defaults.items()] for row in rows))
    return f"INSERT INTO main.{name} ({', '.join(defaults)}) SELECT * FROM stage.{name} WHERE true "


def _stage(stage: sqlite3.Connection, name: str, columns: list[str], rows: Iterable[Sequence[Any]]) -> None:
    stage.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
    stage.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)
