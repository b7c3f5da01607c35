"""Damage of any kind ends in a plain message and the same offer, and the offer works."""

import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from db.archive import imports, plays, search
from db.formats import sources
from db.games import doctor
from db.games.simulate import simulate
from db.sqlite import backup
from db.sqlite.store import Store
from engine.errors import VeladaError

SAMPLES = Path(__file__).parents[2] / "samples"
OFFER = "velada restore --latest"
CORRUPTIONS = 40


@pytest.fixture(scope="module")
def years(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("years"))
    simulate(store, 4, seed=1)
    imports.add(store, sources.read((SAMPLES / "plays.csv").read_bytes()))
    return store.folder


@pytest.fixture
def store(years, data_folder):
    return Store(shutil.copytree(years, data_folder))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(script)


def swap(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


def poke(path, at, byte):
    data = bytearray(path.read_bytes())
    data[at] = byte
    path.write_bytes(data)


@pytest.mark.slow
@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: swap(path, b"CREATE TABLE seat", b"CREATE \xffABLE seat"),
        lambda path: swap(path, b"notes VARCHAR", b"nodes VARCHAR"),
        lambda path: swap(path, b"First night", b"First \xffight"),
        lambda path: poke(path, 47, 9),  # the schema's format
        lambda path: poke(path, 70, 0),  # whose file it is
        lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '0o01'"),
        lambda path: run_sql(path, "UPDATE game SET day = '2025-13-45' WHERE number = 2"),
        lambda path: run_sql(path, "UPDATE result SET score = 'many'"),
        lambda path: run_sql(path, "UPDATE result SET result = 'wom'"),
        lambda path: run_sql(path, "DELETE FROM seat"),
        lambda path: path.unlink(),
    ],
)
def test_damage_however_it_shows_leads_to_the_offer_and_the_offer_recovers(velada, store, spoil):
    before = velada("plays")
    spoil(store.path)
    for command in ("plays", "doctor", "doctor"):
        code, _, errors = velada(command)
        assert (code, OFFER in errors, "It holds 9 games" in errors) == (1, True, True), errors
    assert velada("restore", "--latest")[0] == 0
    assert (velada("plays"), velada("doctor")[0]) == (before, 0)


def test_a_header_that_forbids_writing_is_damage_and_reaches_no_backup(velada, store):
    poke(store.path, 18, 7)
    for command in (["doctor"], ["import", SAMPLES / "bgstats.json"]):
        assert OFFER in velada(*command)[2]
    assert backup.listing(store.folder)[0].occasion == "change"
    assert velada("restore", "--latest")[0] == velada("import", SAMPLES / "bgstats.json")[0] == 0


@pytest.mark.slow
def test_random_corruption_never_ends_in_a_traceback_and_the_latest_backup_always_recovers(
    velada, store, years, tmp_path
):
    right, whole, rng, noticed = velada("plays"), store.path.read_bytes(), random.Random(1), 0
    used = [at for at, byte in enumerate(whole) if byte]  # most of a small database is empty
    for _ in range(CORRUPTIONS):
        shutil.rmtree(store.folder)
        shutil.copytree(years, store.folder)
        at = rng.choice([rng.randrange(100), rng.randrange(8192), rng.choice(used), rng.choice(used)])
        size = rng.choice([1, 1, 1, 8, 600])
        store.path.write_bytes((whole[:at] + rng.randbytes(size) + whole[at + size :])[: len(whole)])
        listed, examined = velada("plays"), velada("doctor")
        others = [velada("backup", tmp_path), velada("deck", "export", "starter-en")]
        assert all(code == 0 or OFFER in errors for code, _, errors in (listed, examined, *others)), at
        assert listed == right or listed[0] == 1 or examined[0] == 1, at
        noticed += examined[0]
        assert velada("restore", "--latest")[0] == 0, at
        assert velada("plays") == right, at
    assert noticed > CORRUPTIONS // 2


def test_a_backup_that_does_not_open_is_passed_over(velada, store):
    poke(backup.automatic(store.folder, "game"), 0, 0)
    assert "1 later backup is damaged" in velada("restore", "--latest")[1]
    assert velada("doctor")[0] == 0


def test_a_missing_database_is_begun_again_only_when_asked(velada, store):
    store.path.unlink()
    with pytest.raises(VeladaError, match="db_missing"):
        plays.plays(store)
    assert ("is missing" in velada("plays")[2], store.path.exists()) == (True, False)
    assert plays.plays(Store(afresh=True)) == []


def test_damage_that_one_tap_met_is_said_by_the_next_look_until_it_is_mended(store):
    whole = store.path.read_bytes()
    run_sql(store.path, "UPDATE game SET day = 'soon'")
    for look in (plays.plays, plays.count):
        with pytest.raises(VeladaError, match="db_damaged"):
            look(store)
    store.path.write_bytes(whole)
    assert plays.count(store) == 9


def test_our_own_bug_is_not_blamed_on_a_sound_database(velada, store, monkeypatch):
    monkeypatch.setattr(plays, "rows", lambda session: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        velada("plays")


@pytest.mark.slow
@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE result SET thorns = 99 WHERE game_id NOT LIKE 'row-%'",
        "DELETE FROM result WHERE game_id NOT LIKE 'row-%'; DELETE FROM scene",
        "UPDATE game SET ended = 0, table_key = ''",
        "DELETE FROM story_index",
        "UPDATE story_index_data SET block = x'ffffffff' WHERE id > 10",
        "DELETE FROM story_index_config",
        "DROP TABLE story_index",
    ],
)
def test_repair_rebuilds_the_results_and_the_search_index_after_a_backup(velada, store, sql):
    before = velada("plays")
    run_sql(store.path, sql)
    assert "doctor --repair" in velada("doctor")[2]
    assert velada("doctor", "--repair")[0] == 0
    assert (velada("plays"), doctor.examine(store)) == (before, (9, []))
    assert search.search(store, "laundry left nobody").total == 1
    assert [*store.folder.glob("backups/*-repair.db"), *store.folder.glob("backups/*.unreadable")]


def test_repair_restores_damaged_steps_and_says_so_of_those_that_no_backup_holds(velada, store):
    before = velada("plays")
    run_sql(store.path, "UPDATE step SET facts = '[[' WHERE number = 2")
    assert velada("doctor", "--repair")[1].startswith("Repaired 4 games.")
    shutil.rmtree(store.folder / "backups")
    run_sql(store.path, "UPDATE step SET facts = '[[' WHERE number = 2")
    code, _, errors = velada("doctor", "--repair")
    assert (code, "cannot be replayed" in errors, "--repair" in errors) == (1, True, False)
    assert velada("plays") == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_named(store):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "dashboard", "plays"], stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr.decode().splitlines()) == (
        1,
        ["velada: The output is incomplete: the disk that it goes to is full."],
    )


@pytest.mark.slow
def test_a_reader_that_stops_early_is_no_error(store):
    command = [sys.executable, "-m", "dashboard", "deck", "export", "starter-en"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)
