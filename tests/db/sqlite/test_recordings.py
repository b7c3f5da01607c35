import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from db.games import lobby, log
from db.sqlite import backup, recordings, restore
from db.sqlite.folder import DATABASE
from db.sqlite.store import Store
from tests.db.evenings import Kept
from tests.engine.espinas.night import refused

FIRST, AGAIN, SECOND = "0100-1700000000000.webm", "0100-1700000090000.webm", "0130-1700000050000.mp4"
VOICE = b"a voice " * 20_000


@pytest.fixture
def game(store):
    game = Kept().save(store)
    for name in (SECOND, AGAIN, FIRST):
        recordings.append(store.folder, game, name, 0, name.encode() + VOICE)
    return game


def held(folder, game):
    return {take.name: recordings.read(folder, game, take.name) for take in recordings.takes(folder, game)}


def test_takes_are_in_the_order_of_the_night(store, game):
    assert list(held(store.folder, game)) == [FIRST, AGAIN, SECOND]


def test_a_piece_that_is_sent_again_or_was_half_written_is_stored_once(store):
    game = Kept().save(store)
    for at, piece in ((0, b"one"), (0, b"one"), (3, b"tw"), (3, b"two"), (0, b"one")):
        recordings.append(store.folder, game, FIRST, at, piece)
    assert held(store.folder, game) == {FIRST: b"onetwo"}


def test_a_deleted_recording_does_not_come_back_with_its_next_piece(store, game):
    recordings.delete(store.folder, game, "01:00")
    with refused("no_such_recording"):
        recordings.append(store.folder, game, FIRST, 5, b"more")
    assert list(held(store.folder, game)) == [SECOND]


@pytest.mark.parametrize("name", ["../velada.db", "0100-1.webm", f"{FIRST}\n", "0100-1700000000000.html"])
def test_only_a_take_of_a_game_can_be_written(store, game, name):
    for wrong in ((game, name), (name, FIRST)):
        with refused("no_such_recording"):
            recordings.append(store.folder, *wrong, 0, b"x")


def test_a_scene_has_a_limit_over_all_its_takes(store, game):
    rest = bytes(recordings.MOST_BYTES - 2 * len(VOICE))
    with refused("recording_too_long"):
        recordings.append(store.folder, game, "0100-1700000099000.webm", 0, rest)
    recordings.append(store.folder, game, "0130-1700000099000.webm", 0, rest)


def test_the_end_of_the_disk_is_left_for_the_game(store, game, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=recordings.RESERVE - 1))
    with refused("recording_no_room"):
        recordings.append(store.folder, game, "0200-1700000099000.webm", 0, b"x")
    assert len(held(store.folder, game)) == 3


def test_recordings_go_with_their_game_and_no_other(store, game):
    other = Kept().save(store)
    recordings.append(store.folder, other, FIRST, 0, b"other")
    log.delete(store, game)
    assert (held(store.folder, game), held(store.folder, other)) == ({}, {FIRST: b"other"})


def by_hand(folder, file):
    folder.mkdir()
    shutil.copy(file, folder / DATABASE)
    Store(folder)


def uploaded(folder, file):
    restore.restore(folder, file.read_bytes())


@pytest.mark.parametrize("arrive", [restore.restore, uploaded, by_hand])
def test_a_backup_carries_the_recordings_and_no_automatic_one_does(store, game, tmp_path, arrive):
    new = tmp_path / "new"
    arrive(new, backup.save(store.folder, tmp_path / "saved.db"))
    assert held(new, game) == held(store.folder, game)
    backup.automatic(new, "change")
    assert [file.name for file in new.rglob("*.db") if VOICE[:80] in file.read_bytes()] == []


def test_restoring_an_older_backup_loses_no_recording_and_shortens_none(store, game, tmp_path):
    automatic, saved = backup.automatic(store.folder, "change"), backup.save(store.folder, tmp_path)
    later = Kept().save(store)
    recordings.append(store.folder, later, FIRST, 0, b"later")
    recordings.append(store.folder, game, FIRST, len(FIRST) + len(VOICE), b"the end")
    before = held(store.folder, game)
    kept = restore.restore(store.folder, automatic).kept
    restore.restore(store.folder, saved)
    restore.restore(store.folder, kept)
    assert lobby.find_heading(store, later)
    assert (held(store.folder, game), held(store.folder, later)) == (before, {FIRST: b"later"})


@pytest.mark.parametrize("damage", ["name = '../../velada.db'", "game_id = '..'", "audio = 7"])
def test_a_backup_with_a_recording_that_is_none_is_refused(store, game, tmp_path, damage):
    file = backup.save(store.folder, tmp_path)
    with closing(sqlite3.connect(file)) as raw:
        raw.executescript(f"UPDATE recording SET {damage}")
    with refused("backup_damaged"):
        restore.restore(tmp_path / "new", file)
    assert list((tmp_path / "new").iterdir()) == []


def test_a_second_folder_keeps_one_copy_which_a_restore_finds(store, game, tmp_path):
    second, new = tmp_path / "second", tmp_path / "new"
    recordings.mirror(store.folder, second)
    recordings.delete(store.folder, game, "01:30")
    recordings.append(store.folder, game, FIRST, len(FIRST) + len(VOICE), b"the end")
    recordings.mirror(store.folder, second)
    recordings.mirror(new, second)  # A new computer, before its restore, deletes nothing.
    restore.restore(new, Path(shutil.copy(backup.automatic(store.folder, "change"), second)))
    assert held(new, game) == held(second, game) == held(store.folder, game)
    log.delete(store, game)
    recordings.mirror(store.folder, second)
    assert held(second, game) == {}


def test_the_first_format_with_recordings_still_gives_them_up(data_folder):
    restore.restore(data_folder, Path(__file__).parents[2] / "formats" / "0015.db")
    [game] = (data_folder / recordings.FOLDER).iterdir()
    assert held(data_folder, game.name) == {FIRST: b"a take"}
