import shutil
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite import connection, schema
from db.sqlite.store import Store
from engine.espinas.exploration import tell_scene
from tests.engine.espinas.night import opening, refused

TELL = partial(tell_scene, narrator=0, note="x" * 500)


def execute(path, sql):
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(sql)


def hampered(monkeypatch, pragma):
    """SQLite's own errors, which file modes cannot cause for root and a test cannot fill a disk for."""
    real = connection.connect

    def connect(path):
        opened = real(path)
        opened.execute(pragma)
        return opened

    monkeypatch.setattr(connection, "connect", connect)


def test_the_migrations_build_exactly_the_tables(store):
    with store.read() as session:
        differences = compare_metadata(MigrationContext.configure(session.connection()), SQLModel.metadata)
    assert [d for d in differences if not str(getattr(d[1], "name", "")).startswith("story_index")] == []


@pytest.mark.parametrize(
    ("key", "spoil"),
    [
        ("db_newer", lambda path: execute(path, "UPDATE alembic_version SET version_num = '9999'")),
        ("db_foreign", lambda path: (path.unlink(), execute(path, "CREATE TABLE recipes (name)"))),
        ("db_damaged", lambda path: path.write_bytes(b"Dear diary" * 500)),
        ("db_damaged", lambda path: path.write_bytes(path.read_bytes()[:20_000])),
        ("db_damaged", lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192)),
    ],
)
def test_a_newer_foreign_or_damaged_database_is_refused_untouched(store, key, spoil):
    log.start(store, ESPINAS, opening())
    spoil(store.path)
    before = store.path.read_bytes()
    with refused(key):
        Store()
    assert store.path.read_bytes() == before


def test_a_database_emptied_after_games_were_backed_up_is_not_taken_for_a_new_one(store):
    log.delete(store, log.start(store, ESPINAS, opening()))
    store.path.write_bytes(b"")
    with refused("db_damaged"):
        Store()


def test_a_locked_database_refuses_the_step_and_takes_it_later(store, monkeypatch):
    game = log.start(store, ESPINAS, opening())
    monkeypatch.setattr(connection, "PATIENCE", 0.05)
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other, refused("db_locked"):
        other.execute("BEGIN IMMEDIATE")
        log.play(store, ESPINAS, game, 1, TELL)
    assert log.play(store, ESPINAS, game, 1, TELL).step == 2


def test_a_read_only_database_still_shows_its_games(store, monkeypatch):
    game = log.start(store, ESPINAS, opening())
    hampered(monkeypatch, "PRAGMA query_only=ON")
    with refused("db_read_only"):
        log.play(store, ESPINAS, game, 1, TELL)
    assert log.load(store, ESPINAS, game).step == 1


def test_a_full_disk_refuses_the_step_and_keeps_the_earlier_ones(store, monkeypatch):
    game, step = log.start(store, ESPINAS, opening()), 1
    hampered(monkeypatch, "PRAGMA max_page_count=1")
    with refused("db_full"):
        for _ in range(10):
            step = log.play(store, ESPINAS, game, step, TELL).step
    assert len(log.load(store, ESPINAS, game).state.scenes) == step - 1


def test_a_database_that_vanishes_is_not_silently_begun_again(store):
    store.path.unlink()
    with refused("db_unreachable"):
        log.start(store, ESPINAS, opening())
    assert not store.path.exists()


def test_a_failed_migration_leaves_the_file_as_it_was_beside_a_backup(store, tmp_path, monkeypatch):
    migrations = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "9000_fails.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9000', '{schema.FORMATS[-1]}'\n"
        "def upgrade():\n    op.execute('CREATE TABLE half (done)')\n    raise RuntimeError\n"
    )
    monkeypatch.setattr(schema, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "FORMATS", [*schema.FORMATS, "9000"])
    before = store.path.read_bytes()
    with pytest.raises(RuntimeError):
        Store()
    assert store.path.read_bytes() == before
    assert any("migration" in file.name for file in (store.folder / "backups").iterdir())
