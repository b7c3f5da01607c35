"""Damage is never silent, and a repair brings back what was damaged without losing anything else."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from uuid import UUID

import pytest

from db.archive import imports, ledger, players, plays, search
from db.decks import edits, library
from db.decks.starter import starter_deck
from db.formats import sources
from db.games import doctor, journeys, lobby, log, recovery, rulings, spirit
from db.games.espinas import ESPINAS
from db.games.registry import GAME_TYPES
from db.games.repair import Repaired, give_up, repair
from db.games.simulate import simulate
from db.sqlite import backup, checksums, schema
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas.exploration import tell_scene
from engine.words import Ruling
from tests.engine.espinas.night import opening, refused

TESTS = Path(__file__).parents[2]
TRIO = ("Ana", "Bruno", "Chloé")
FLIPS = 200


def tell(store, game, note):
    return log.play(
        store, ESPINAS, game, log.load(store, ESPINAS, game).step, partial(tell_scene, narrator=0, note=note)
    )


class StoppedClock(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime(2026, 3, 14, 21, tzinfo=UTC)


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """The same bytes in every run, so that a seed always flips the same bits."""
    ids = Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(log, "datetime", StoppedClock)
        for module in (edits, journeys, ledger, library, log):
            patch.setattr(module, "uuid4", lambda: UUID(int=ids.getrandbits(128)))
        return filled(tmp_path_factory.mktemp("used"))


def filled(folder):
    """Played, imported and unfinished games, a Journey, a deck, a ruling and a former name."""
    store = Store(folder)
    simulate(store, 3, seed=1)
    imports.add(store, sources.read((TESTS / "samples" / "plays.csv").read_bytes()))
    edits.create(store, "Ours", "en", starter_deck("en")[:8])
    rulings.remember(store, "en", [Ruling("lamp", "lantern", True)])
    players.rename(store, "Bruno", "Bruna")
    tell(store, log.start(store, ESPINAS, opening()), "A burnt doll")
    backup.automatic(store.folder, "change")
    return store.folder


@pytest.fixture
def store(used, data_folder):
    return Store(shutil.copytree(used, data_folder))


def rows(path):
    with closing(sqlite3.connect(path)) as raw:
        return {table: set(raw.execute(f"SELECT * FROM [{table}]")) for table in checksums.KINDS}


def spoil(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as raw:
        raw.executescript(script)


def unfinished(store):
    return lobby.unfinished(store)[-1].id


def unless_refused(read):
    try:
        return read()
    except VeladaError:
        return None


@pytest.mark.slow
def test_no_flipped_bit_is_silent_and_a_repair_brings_every_row_back(store, used):
    whole, right, rng = store.path.read_bytes(), rows(store.path), Random(1)
    played = {game[1]: GAME_TYPES[game[2]] for game in right["game"] if game[3] != "imported"}
    reads = [partial(log.load, game_type=kind, game_id=game) for game, kind in played.items()]
    reads.append(lambda opened: plays.plays(opened.verified()))
    answers, noticed = [read(store) for read in reads], 0
    occupied = [at for at, byte in enumerate(whole) if byte]  # Most of a small database is empty.
    for flip in range(FLIPS):
        # One in four hits the start of a page, where SQLite keeps its own structure.
        at = rng.choice(occupied) if flip % 4 else rng.randrange(0, len(whole), 4096) + rng.randrange(24)
        where = at, (bit := rng.randrange(8))
        shutil.rmtree(store.folder)
        shutil.copytree(used, store.folder)
        store.path.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << bit]) + whole[at + 1 :])
        if opened := unless_refused(partial(Store, store.folder)):
            for read, answer in zip(reads, answers, strict=True):
                assert unless_refused(partial(read, opened)) in (answer, None), where
        recovery._checks.clear()
        if not opened or recovery.noticed(store.folder):
            noticed += 1
            assert repair(store.folder).left == [], where
        assert rows(store.path) == right, where
    assert noticed > FLIPS // 2


def test_a_file_whose_list_of_tables_is_broken_comes_back_from_the_backups(store):
    right, data = rows(store.path), bytearray(store.path.read_bytes())
    page = data.index(b"CREATE TABLE alembic_version") // 4096 * 4096
    data[page + 8] ^= 2  # The page's first entry now begins in the wrong place.
    store.path.write_bytes(data)
    assert (repair(store.folder).left, rows(store.path)) == ([], right)


def test_a_damaged_step_outlasts_ten_more_games_and_comes_back_with_all_that_followed(
    store, velada, tmp_path
):
    game = unfinished(store)
    tell(store, game, "A cold key")  # in no backup that is whole
    earlier = backup.save(store.folder, tmp_path / "own.db").read_bytes()
    spoil(store.path, b"A burnt doll", b"A burnt dolm")
    with refused("game_damaged"):
        log.load(store, ESPINAS, game)
    for _ in range(backup.KEPT + 2):
        spirit.start(store, TRIO, 0)
        backup.automatic(store.folder, "change")
    players.rename(store, "Ana", "Anna")
    for file in (tmp_path / "own.db", tmp_path / "new.db"):
        code, output, errors = velada("backup", file)
        assert (code, output, "doctor --repair" in errors) == (1, "", True)
    assert (tmp_path / "own.db").read_bytes() == earlier

    assert repair(store.folder) == Repaired(1, False, [])
    state = log.load(store, ESPINAS, game).state
    assert ([scene.note for scene in state.scenes], state.players[0]) == (
        ["A burnt doll", "A cold key"],
        "Anna",
    )
    assert doctor.examine(store) == (9 + backup.KEPT + 2, [])


def test_rotation_spares_the_last_backup_that_holds_a_damaged_game_whole(store, monkeypatch):
    monkeypatch.setattr(backup, "surplus", lambda backups: backups[1:])
    whole = backup.automatic(store.folder, "game")
    spoil(store.path, b"A burnt doll", b"A burnt dolm")
    made = [backup.automatic(store.folder, "game") for _ in range(2)]
    assert [each.path for each in backup.listing(store.folder)] == [made[-1], whole]


def test_restoring_the_latest_backup_keeps_its_games_and_mends_the_one_that_it_copied_damaged(store, velada):
    spirit.start(store, TRIO, 0)
    right = rows(store.path)
    spoil(store.path, b"A burnt doll", b"A burnt dolm")
    backup.automatic(store.folder, "game")
    assert "Restored 10 games" in velada("restore", "--latest")[1]
    assert rows(store.path) == right


def test_a_damaged_step_that_no_backup_holds_takes_its_game_back_and_says_so(store):
    game = unfinished(store)
    tell(store, game, "A cold key")
    spoil(store.path, b"A cold key", b"A bold key")
    assert repair(store.folder) == Repaired(1, True, [])
    assert [scene.note for scene in tell(store, game, "Again").state.scenes] == ["A burnt doll", "Again"]


@pytest.mark.parametrize(
    "damage",
    [
        partial(spoil, old=b"SQLite format 3", new=b"SQLite formal 3"),
        partial(spoil, old=b"CREATE TABLE step", new=b"CREATE TABLD step"),
        partial(spoil, old=b"A burnt doll", new=b"A burnt \xe4oll"),
        partial(run_sql, script="UPDATE checksum SET value = value + 1 - 2 * (value % 2)"),
        partial(run_sql, script="UPDATE card SET title = 'x' WHERE id = 2"),
        partial(run_sql, script="DELETE FROM game WHERE number = 1"),
    ],
)
def test_what_is_in_no_backup_yet_survives_the_repair_of_something_else(store, damage):
    tell(store, unfinished(store), "A cold key")
    spirit.start(store, TRIO, 0)
    with store.write() as session:
        session.connection().exec_driver_sql("UPDATE card SET text = 'Edited since' WHERE id = 3")
    right = rows(store.path)
    damage(store.path)
    done = repair(store.folder)
    assert (done.older, done.left, rows(store.path)) == (False, [], right)
    assert search.search(store, "laundry left nobody").total == 1


def test_a_file_that_lost_its_second_half_gets_its_games_back(store):
    right, data = rows(store.path), store.path.read_bytes()
    store.path.write_bytes(data[: len(data) // 2])
    assert (repair(store.folder).left, rows(store.path)) == ([], right)
    assert [file.read_bytes() for file in store.folder.glob("backups/*.unreadable")] == [
        data[: len(data) // 2]
    ]


def test_with_no_backup_a_repair_copies_no_damage_into_the_results_and_the_table_may_keep_what_is_left(store):
    shutil.rmtree(store.folder / "backups")
    game, results = unfinished(store), rows(store.path)["scene"]
    run_sql(store.path, 'UPDATE step SET facts = replace(facts, \'"note":"\', \'"note":"!\')')
    run_sql(store.path, f"UPDATE step SET facts = '[[' WHERE game_id = '{game}' AND number = 2")
    assert {fault.key for fault in repair(store.folder).left} == {"game_damaged"}
    assert rows(store.path)["scene"] == results
    give_up(store.folder)
    assert (doctor.examine(store), lobby.unfinished(store)) == ((8, []), [])


@pytest.mark.slow
@pytest.mark.parametrize("change", ["'[['", 'replace(facts, \'"note":"\', \'"note":"!\')'])
def test_damage_from_before_the_checksums_is_mended_from_a_backup_in_an_older_format(data_folder, change):
    (data_folder / "backups").mkdir(parents=True)
    old = TESTS / "formats" / "0009.db"
    shutil.copy(old, data_folder / "backups" / "20260101-000000-000000-n1-game.db")
    right = shutil.copy(old, data_folder / "right.db")
    schema.migrate(right)
    path = shutil.copy(old, data_folder / "velada.db")
    game = "SELECT min(game_id) FROM scene WHERE note != ''"
    run_sql(path, f"UPDATE step SET facts = {change} WHERE game_id = ({game})")
    assert (repair(data_folder).games, rows(path)) == (1, rows(right))
