"""What imports read and write. Each is a few statements, so that no tap waits for a long file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any
from uuid import uuid4

from sqlmodel import Session, SQLModel, select

from db.archive import matching, players, plays
from db.archive.matching import Record, Sighting
from db.formats.record import Play
from db.games.results import table_key
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, ResultRow, SeatRow, SightingRow
from engine.text import fold, name_key

Statement = tuple[str, tuple[str]]

_VERSION = """SELECT (SELECT count(*) || ' ' || total(number) FROM game WHERE ended),
    (SELECT count(*) || ' ' || total(settled) FROM sighting),
    (SELECT group_concat(name_key || name) FROM former_name),
    (SELECT group_concat(id || name) FROM journey)"""
_LISTED = "(SELECT value FROM json_each(?))"


@dataclass(frozen=True)
class Ledger:
    """One look at the history."""

    version: tuple[Any, ...]  # differs once anything has happened that could change what is new
    games: list[Record]
    origins: dict[str, str]  # by id, for unfinished games too
    journeys: dict[str, str]  # ids, by name key
    names: players.FormerNames


def read(store: Store) -> Ledger:
    with store.read() as session:
        sql = session.connection().exec_driver_sql
        version, rows, names = tuple(sql(_VERSION).one()), plays.rows(session), players.former_names(session)
        seen = sql("SELECT game_id, source, label, digest, settled FROM sighting").all()
        origins = dict(session.exec(select(GameRow.id, GameRow.origin)).all())
        journeys = session.exec(select(JourneyRow.name, JourneyRow.id)).all()
    sightings = defaultdict(list)
    for game_id, source, label, digest, settled in seen:
        sightings[game_id].append(Sighting(source, label, digest, bool(settled)))
    games = [matching.stored(play, sightings[play.id]) for play in plays.assemble(*rows)]
    return Ledger(version, games, origins, {name_key(name): id for name, id in journeys}, names)


def write(
    store: Store,
    ledger: Ledger,
    new: Sequence[Play],
    changed: Sequence[Play],
    seen: Iterable[tuple[str, Sighting]],
    mistaken: Iterable[tuple[str, Sighting]] = (),
) -> bool:
    """All or nothing. False, and nothing, if the history has moved since the ledger was read."""
    statements = [*_clear(changed), *_put([*changed, *new], ledger.journeys), *_remember(seen, mistaken)]
    with store.write() as session:
        if tuple(session.connection().exec_driver_sql(_VERSION).one()) != ledger.version:
            return False
        _run(session, statements)
    return True


def _run(session: Session, statements: Iterable[Statement]) -> None:
    for statement in statements:
        session.connection().exec_driver_sql(*statement)


def _clear(changed: Sequence[Play]) -> Iterable[Statement]:
    ids = _json([play.id for play in changed])
    yield f"DELETE FROM story_index WHERE rowid IN (SELECT number FROM game WHERE id IN {_LISTED})", ids
    for table in ("seat", "result"):
        yield f"DELETE FROM {table} WHERE game_id IN {_LISTED}", ids
    # What was known of them before is no reason to change them back.
    yield f"UPDATE sighting SET settled = 1 WHERE game_id IN {_LISTED}", ids


def _put(written: Sequence[Play], known: Mapping[str, str]) -> Iterable[Statement]:
    journeys, begun = dict(known), []
    for play in written:
        if play.journey and name_key(play.journey) not in journeys:
            journeys[name_key(play.journey)] = journey_id = str(uuid4())
            begun.append({"id": journey_id, "name": play.journey, "day": play.date})
    yield _insert(JourneyRow, begun)
    games = [
        {"id": play.id, "kind": play.game, "origin": "imported", "day": play.date, "ended": True}
        | {"table_key": table_key(play.players), "journey_id": journeys.get(name_key(play.journey))}
        for play in written
    ]
    again = ", ".join(f"{name} = excluded.{name}" for name in ("kind", "day", "table_key", "journey_id"))
    yield _insert(GameRow, games, f"ON CONFLICT (id) DO UPDATE SET {again}")
    seats = (
        {"game_id": play.id, "seat": seat, "name": name, "name_key": name_key(name)}
        for play in written
        for seat, name in enumerate(play.players)
    )
    yield _insert(SeatRow, seats)
    results = (
        {"game_id": play.id} | {name: getattr(play, name) for name in plays.RESULT_FIELDS} for play in written
    )
    yield _insert(ResultRow, results)
    yield (
        "INSERT INTO story_index (rowid, words) SELECT number, json_extract(value, '$[1]') "
        "FROM json_each(?) CROSS JOIN game ON game.id = json_extract(value, '$[0]')",
        _json([(play.id, fold(play.notes)) for play in written]),
    )
    # Cards drawn stay drawn, in the Journey that the game has left.
    yield (
        f"UPDATE level SET game_id = NULL WHERE game_id IN {_LISTED} "
        "AND journey_id IS NOT (SELECT journey_id FROM game WHERE game.id = level.game_id)",
        _json([play.id for play in written]),
    )


def _remember(
    seen: Iterable[tuple[str, Sighting]], mistaken: Iterable[tuple[str, Sighting]]
) -> Iterable[Statement]:
    yield (
        f"DELETE FROM sighting WHERE NOT settled AND game_id || ' ' || label || ' ' || source IN {_LISTED}",
        _json([f"{game_id} {each.label} {each.source}" for game_id, each in mistaken]),
    )
    rows = ({"game_id": game_id, **asdict(each)} for game_id, each in seen)
    again = (
        "ON CONFLICT (game_id, source, label, digest) DO UPDATE SET settled = max(settled, excluded.settled)"
    )
    yield _insert(SightingRow, rows, again)


def _insert(model: type[SQLModel], rows: Iterable[Mapping[str, object]], conflict: str = "") -> Statement:
    """The rows travel as one JSON value: SQLite then needs no turn of Python's for each."""
    defaults = {
        name: None if field.is_required() else field.default for name, field in model.model_fields.items()
    }
    values = ", ".join(f"json_extract(value, '$[{at}]')" for at in range(len(defaults)))
    columns = ", ".join(f"[{name}]" for name in defaults)
    into = f"[{model.__tablename__}] ({columns})"
    return (
        f"INSERT INTO {into} SELECT {values} FROM json_each(?) WHERE true {conflict}",
        _json([list((defaults | dict(row)).values()) for row in rows]),
    )


def _json(values: object) -> tuple[str]:
    return (json.dumps(values, default=str, ensure_ascii=False),)
