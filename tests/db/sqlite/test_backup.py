import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from subprocess import PIPE

import pytest

from db.archive import imports
from db.archive.plays import plays
from db.formats import sources
from db.games import doctor, lobby, log, recovery, spirit
from db.games.simulate import simulate
from db.sqlite import backup, connection, restore, schema
from db.sqlite.store import Store
from db.sqlite.tables import CardRow, DeckRow, RulingRow
from engine.errors import VeladaError
from tests.db.fuzzing import mutations

SHEET = (Path(__file__).parents[2] / "samples" / "plays.csv").read_bytes()
TRIO = ("Ana", "Bruno", "Chloé")


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: database.execute(f"SELECT * FROM [{name}]").fetchall() for (name,) in tables}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xaa" * 20_000 + data[28_192:])


@pytest.fixture
def saved(store, tmp_path):
    imports.add(store, sources.read(SHEET))
    return backup.save(store.folder, tmp_path / "saved.db")


def test_a_backup_restored_into_an_empty_folder_holds_everything(store, tmp_path):
    simulate(store, 12, seed=1)
    rows = b"date,game,players,result,journey\n2026-03-14,Spirit,A; B; C,won,The attic"
    imports.add(store, sources.read(rows))
    unfinished = spirit.start(store, TRIO, 0)
    with store.write() as session:
        session.add(DeckRow(id="d", name="Ours", name_key="ours", lang="en"))
        session.flush()
        session.add(CardRow(deck_id="d", kind="location", colour="grey", title="Attic"))
        session.add(RulingRow(lang="en", key="lamp", said="lantern", accepted=True))
    file = backup.save(store.folder, tmp_path / "año #1 100%.db")

    assert restore.restore(tmp_path / "new" / "home", file).kept is None
    other = Store(tmp_path / "new" / "home")
    tables = dump(other.path)
    assert tables == dump(store.path)
    assert all(tables[name] for name in ("step", "scene", "story_index", "journey", "card", "ruling"))
    assert plays(other) == plays(store)
    assert log.load(other, spirit.SPIRIT, unfinished) == log.load(store, spirit.SPIRIT, unfinished)
    assert doctor.examine(other)[1] == []


def test_a_restore_reaches_a_store_that_is_open_and_keeps_what_it_replaces(store, saved):
    spirit.start(store, TRIO, 0)
    before, file = dump(store.path), saved.read_bytes()
    with closing(sqlite3.connect(store.path)) as held_open:
        assert held_open.execute("SELECT count(*) FROM game").fetchall() == [(6,)]
        restored = restore.restore(store.folder, saved)
        assert held_open.execute("SELECT count(*) FROM game").fetchall() == [(5,)]
    assert lobby.unfinished(store) == []
    assert dump(restored.kept) == before
    assert saved.read_bytes() == file
    assert dump(recovery.latest_good(store.folder).path) == dump(saved)


def test_no_step_can_fall_between_the_copy_kept_and_the_restore(store, saved, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.05)
    keep = backup.keep
    refused = []

    def keep_then_play(source, folder, occasion):
        kept = keep(source, folder, occasion)
        if occasion == "restore":
            with pytest.raises(VeladaError) as caught:
                spirit.start(store, TRIO, 0)
            refused.append(caught.value.key)
        return kept

    monkeypatch.setattr(backup, "keep", keep_then_play)
    restore.restore(store.folder, saved)
    assert refused == ["db_locked"]


def test_backups_taken_while_games_are_written_are_each_whole(store, tmp_path):
    writer = threading.Thread(target=lambda: [spirit.start(store, TRIO, 0) for _ in range(30)])
    writer.start()
    while True:
        tables = dump(backup.save(store.folder, tmp_path / "during.db"))
        assert len(tables["seat"]) == 3 * len(tables["game"]) == 3 * len(tables["step"])
        if not writer.is_alive():
            break
    assert len(lobby.unfinished(store)) == 30


def test_a_locked_database_is_refused_and_never_taken_for_damaged(store, saved, monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.05)
    before = contents(store.folder)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for act in (restore.restore, backup.save):
            with pytest.raises(VeladaError, match="db_locked"):
                act(store.folder, saved)
    assert contents(store.folder) == before


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "backup_damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096]), "backup_damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:100]), "backup_damaged"),
        (scribble, "backup_damaged"),
        (lambda file: run_sql(file, "DROP TABLE ruling"), "backup_damaged"),
        (lambda file: run_sql(file, "ALTER TABLE result DROP COLUMN notes"), "backup_damaged"),
        (lambda file: run_sql(file, "UPDATE alembic_version SET version_num = '9999'"), "backup_newer"),
        (lambda file: run_sql(file, "PRAGMA application_id = 0"), "backup_foreign"),
        (lambda file: file.write_bytes(SHEET), "backup_foreign"),
        (lambda file: file.write_bytes(b""), "file_empty"),
        (lambda file: file.unlink(), "file_missing"),
    ],
)
def test_a_cut_off_foreign_or_newer_file_is_refused_with_the_data_untouched(store, saved, spoil, key):
    spoil(saved)
    before = contents(store.folder)
    with pytest.raises(VeladaError, match=key):
        restore.restore(store.folder, saved)
    assert contents(store.folder) == before


def test_a_backup_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(restore, "MAX_BYTES", 1000)
    with pytest.raises(VeladaError, match="file_too_big"):
        restore.check(saved)


def test_a_damaged_backup_gives_a_clear_error_or_opens(saved, tmp_path):
    whole, outcomes = saved.read_bytes(), set()
    # Most of the file is empty pages, so aim at the schema too.
    heads = (head[:8192].ljust(8192, b"\0") + whole[8192:] for head in mutations(whole[:8192], 100, seed=2))
    for data in (*mutations(whole, 60, seed=1), *heads):
        try:
            outcomes.add(restore.check(data))
        except VeladaError as error:
            outcomes.add(error.key)
    assert {5, "backup_damaged"} <= outcomes
    assert outcomes <= {5, "backup_damaged", "backup_foreign", "backup_newer", "file_empty"}


def test_a_backup_in_an_older_format_is_migrated_on_a_copy(saved, monkeypatch):
    migrated = []
    monkeypatch.setattr(schema, "FORMATS", [*schema.FORMATS, "9999"])
    monkeypatch.setattr(schema, "migrate", migrated.append)
    restore.check(saved)
    assert len(migrated) == 1 and migrated[0] != saved


@pytest.mark.parametrize(
    "spoil", [scribble, lambda file: file.write_bytes(b""), lambda file: file.write_text("?" * 999)]
)
def test_a_damaged_database_is_replaced_by_the_latest_good_backup_and_kept(store, saved, spoil):
    scribble(backup.automatic(store.folder, "game"))
    spoil(store.path)
    damaged = store.path.read_bytes()
    with pytest.raises(VeladaError, match="db_damaged"):
        Store(store.folder)
    restored = restore.restore(store.folder, recovery.latest_good(store.folder).path)
    assert len(plays(Store(store.folder))) == 5
    assert restored.kept.read_bytes() == damaged


def test_a_damaged_database_cannot_push_out_a_good_backup(store, saved):
    good = contents(store.folder / "backups")
    scribble(store.path)
    for _ in range(backup.KEPT + 1):
        with pytest.raises(VeladaError, match="db_damaged"):
            backup.automatic(store.folder, "change")
    assert contents(store.folder / "backups") == good


def old_backups(store, occasion, moments):
    (store.folder / "backups").mkdir(exist_ok=True)
    paths = [store.folder / "backups" / f"{moment:%Y%m%d-%H%M%S-%f}-{occasion}.db" for moment in moments]
    for path in paths:
        path.write_bytes(store.path.read_bytes())
    return paths


def test_rotation_keeps_the_latest_of_each_occasion_and_one_a_month(store):
    monthly = old_backups(
        store, "game", [datetime(year, month, 1) for year in (2020, 2021) for month in range(1, 13)]
    )
    nightly = old_backups(store, "game", [datetime(2021, 12, day) for day in range(2, 22)])
    rare = old_backups(store, "migration", [datetime(2020, 1, 5)])
    own = store.folder / "backups" / "my-game.db"
    own.touch()
    new = backup.automatic(store.folder, "game")
    assert set(own.parent.iterdir()) == {new, own, *rare, *nightly[-9:], *monthly[-11:]}


def test_a_run_of_deletions_cannot_push_out_the_state_before_it(store):
    now = datetime.now(UTC)
    old_backups(store, "game", [now - timedelta(minutes=30)])
    first, second, *_ = old_backups(store, "deletion", [now - timedelta(seconds=s) for s in range(20, 0, -1)])
    backup.automatic(store.folder, "deletion")
    assert first.exists() and not second.exists()


def test_backups_made_while_the_clock_was_ahead_are_never_the_latest_again(store):
    old_backups(store, "game", [datetime(2090 + year, 1, 1) for year in range(15)])
    (true,) = old_backups(store, "game", [datetime(2021, 1, 1)])
    assert recovery.latest_good(store.folder).path == true
    ahead = backup.automatic(store.folder, "game")
    ahead.rename(ahead.with_name("2099" + ahead.name[4:]))
    for _ in range(backup.KEPT + 2):
        newest = backup.automatic(store.folder, "game")
        assert recovery.latest_good(store.folder).path == newest


def test_what_a_killed_backup_left_is_cleared_but_one_being_written_is_not(store):
    backups = backup.automatic(store.folder, "game").parent
    script = (
        "import os, sys, pathlib; from db.sqlite import backup;"
        "backup.is_sound = lambda _: (print(flush=True), input(), os._exit(9));"
        "backup.automatic(pathlib.Path(sys.argv[1]), 'game')"
    )
    with subprocess.Popen([sys.executable, "-c", script, store.folder], stdin=PIPE, stdout=PIPE) as writer:
        writer.stdout.readline()
        Store(store.folder)
        assert len(list(backups.glob(".part-*/velada.db"))) == 1
        writer.communicate(b"\n")
    assert len(list(backups.iterdir())) == 2
    Store(store.folder)
    assert len(list(backups.iterdir())) == 1


def test_a_commit_and_a_backups_name_are_synced_against_a_power_cut(store, monkeypatch):
    with store.write() as session:
        asked = session.connection().exec_driver_sql
        assert (asked("PRAGMA synchronous").scalar(), asked("PRAGMA fullfsync").scalar()) == (3, 1)
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    made = backup.automatic(store.folder, "game")
    assert synced == [made.stat().st_ino, made.parent.stat().st_ino][: 1 if os.name == "nt" else 2]


def test_saving_overwrites_only_another_backup(store, saved, tmp_path):
    spirit.start(store, TRIO, 0)
    assert restore.check(backup.save(store.folder, saved)) == 6
    thesis = tmp_path / "thesis.txt"
    thesis.write_text("Years of work")
    for target, key in [
        (thesis, "backup_would_overwrite"),
        (store.path, "backup_is_the_database"),
        (tmp_path / "nowhere" / "b.db", "backup_no_folder"),
    ]:
        with pytest.raises(VeladaError, match=key):
            backup.save(store.folder, target)
    assert thesis.read_text() == "Years of work"
