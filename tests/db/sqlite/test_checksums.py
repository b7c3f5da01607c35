import sqlite3
from contextlib import closing

import pytest
from sqlmodel import SQLModel

from db.archive import imports, players, plays
from db.formats import sources
from db.games import log
from db.games.espinas import ESPINAS
from db.games.simulate import simulate
from db.sqlite import checksums, schema
from db.sqlite.checksums import Group
from db.sqlite.connection import connect
from tests.engine.espinas.night import opening


def damaged(store):
    with closing(connect(store.path)) as connection:
        return checksums.damaged(connection)


def spoil(store, sql):
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript(sql)


def test_every_table_but_the_drafts_has_checksums():
    assert set(SQLModel.metadata.tables) - set(checksums.KINDS) == {"draft", "checksum"}


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE seat SET name = name || '!'",
        "UPDATE OR IGNORE main.scene SET note = 'x'",
        "DELETE FROM game WHERE number < 3",
        "delete from statement",
        "WITH one AS (SELECT 1) UPDATE result SET title = 'x'",
        "INSERT INTO seat SELECT * FROM seat WHERE true ON CONFLICT (game_id, seat) DO UPDATE SET name = 'x'",
        "INSERT OR REPLACE INTO seat SELECT game_id, seat, 'x', 'x' FROM seat",
    ],
)
def test_whatever_the_store_writes_keeps_its_checksums_right(store, statement):
    simulate(store, 3, 0)
    with store.write() as session:
        session.connection().exec_driver_sql(statement)
    assert damaged(store) == []


def test_neither_a_later_write_nor_a_migration_hides_damage_but_deleting_the_game_ends_it(store):
    game = log.start(store, ESPINAS, opening())
    first = log.load(store, ESPINAS, game).state.players[0]
    spoil(store, "UPDATE seat SET name = 'Zoe' WHERE seat = 1")
    players.rename(store, first, "Yann")
    schema.migrate(store.path)
    assert damaged(store) == [Group("seat", game)]
    log.delete(store, game)
    assert damaged(store) == []


def test_an_import_and_its_update_keep_the_checksums_right(store):
    sheet = "id,date,game,players,result,score,notes\n7,2025-10-31,Espinas,Ana; Bruno; {},won,{},123"
    for text in (sheet.format("Chloé", 55), sheet.format("Chloé", 45), sheet.format("42", 45)):
        imports.add(store, sources.read(text.encode()), update=True)
        assert damaged(store) == []
    assert [(play.players[2], play.score) for play in plays.plays(store)] == [("42", 45)]
