import errno
import shutil
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from dashboard.cli import main
from db.archive import plays
from db.games import recovery, spirit
from db.games.repair import repair
from db.sqlite import autobackup, backup, recordings, restore, second_folder
from db.sqlite.second_folder import NAME, catch_up, choose, chosen
from db.sqlite.store import Store
from tests.db.evenings import eventful, result
from tests.engine.espinas.night import refused

TAKE = "0100-1700000000000.webm"


@pytest.fixture
def second(store, tmp_path):
    (place := tmp_path / "synced é").mkdir()
    choose(store.folder, place)
    return place


def names(backups):
    return [each.path.name for each in backups]


def backed_up(folder, times=1):
    for _ in range(times):
        backup.automatic(folder, "change")
    return catch_up(folder)


def eventually(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def test_the_copies_are_thinned_like_the_backups_and_no_other_file_is_touched(store, second, monkeypatch):
    monkeypatch.setattr(backup, "KEPT", 2)
    backed_up(store.folder, 3)
    (own,) = (second / NAME).iterdir()
    others = [second / "20200101-000000-000000-n1-change.db", own / "mine.db", own / "notes.txt"]
    for each in others:
        each.write_text("mine")
    backed_up(store.folder, 3)
    assert names(second_folder.copies(second)) == names(backup.listing(store.folder))
    assert len(backup.listing(store.folder)) == 3
    assert [each.read_text() for each in others] == ["mine"] * 3


def test_losing_the_originals_does_not_empty_the_second_folder(store, second):
    backed_up(store.folder, 3)
    shutil.rmtree(store.folder / "backups")
    latest = backed_up(store.folder)
    assert len(second_folder.copies(second)) == 4
    assert recovery.latest_good(store.folder) == latest


def test_data_folders_that_share_one_leave_each_other_alone(store, second, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "KEPT", 1)
    ours = backed_up(store.folder, 2)
    before = second_folder.copies(second)
    backed_up(shutil.copytree(store.folder, tmp_path / "clone"), 3)
    assert set(before) < set(second_folder.copies(second))
    shutil.rmtree(store.folder / "backups")
    assert recovery.latest_good(store.folder).path.name == ours.path.name


def test_a_folder_that_cannot_serve_is_refused_and_the_choice_stays(store, second, tmp_path):
    backed_up(store.folder)
    for place in (store.folder, store.folder / "backups"):
        with refused("second_is_the_first"):
            choose(store.folder, place)
    for place in (tmp_path / "nowhere", store.path, second.relative_to(tmp_path), tmp_path / "a\0"):
        with refused("second_no_folder"):
            choose(store.folder, place)
    with refused("second_demo"):
        choose(Store(tmp_path / f"{second_folder.DEMO_PREFIX}x").folder, second)
    choose(store.folder, second_folder.copies(second)[0].path.parent)
    assert chosen(store.folder) == second / NAME


def test_the_empty_mount_point_of_an_unplugged_disk_is_not_written_in(store, second):
    (second / NAME).rmdir()
    with refused("second_missing"):
        backed_up(store.folder)
    assert list(second.iterdir()) == []


def test_a_full_disk_leaves_no_half_copy_and_a_cut_copy_is_made_again(store, second, monkeypatch):
    def fill_up(_, target):
        target.write_bytes(b"SQLite")
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as full, refused("db_full"):
        full.setattr(shutil, "copyfile", fill_up)
        backed_up(store.folder)
    assert not [each for each in second.rglob("*") if each.is_file()]
    whole = catch_up(store.folder).path.read_bytes()
    (copy,) = second_folder.copies(second)
    copy.path.write_bytes(whole[:5000])
    catch_up(store.folder)
    assert copy.path.read_bytes() == whole


def test_a_folder_that_hangs_delays_no_backup_and_gets_its_copies_later(store, second, monkeypatch):
    reached, answers, copy = threading.Event(), threading.Event(), shutil.copyfile

    def hang(*paths):
        reached.set()
        answers.wait()
        return copy(*paths)

    monkeypatch.setattr(shutil, "copyfile", hang)
    for name in ("TICK", "LULL", "LAST_COPY"):
        monkeypatch.setattr(autobackup, name, 0.02)
    spirit.start(store, ("Ana", "Bruno", "Chloé"), 0)
    with autobackup.running(store.folder):
        assert reached.wait(20)
        result(store, 10)
        eventually(lambda: len(backup.listing(store.folder)) == 2)
    assert second_folder.copies(second) == []
    answers.set()
    eventually(lambda: len(second_folder.copies(second)) == 2)


def test_a_restore_never_changes_the_choice(store, second, tmp_path):
    saved = backup.as_bytes(store.folder)
    restore.restore(tmp_path / "other", saved)
    assert chosen(tmp_path / "other") is None
    choose(store.folder, tmp_path)
    restore.restore(store.folder, saved)
    assert chosen(store.folder) == tmp_path / NAME


def test_a_repair_takes_from_the_copies_what_the_backups_have_lost(store, second):
    eventful().save(store)
    backed_up(store.folder)
    shutil.rmtree(store.folder / "backups")
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript("UPDATE step SET facts = replace(facts, 'Fog', 'Dog')")
    done = repair(store.folder)
    assert (done.games, done.older, done.left) == (1, False, [])


@pytest.mark.parametrize("chosen_again", [True, False])
def test_a_new_computer_gets_the_games_and_recordings_and_passes_over_a_half_synced_file(
    store, second, chosen_again, capsys
):
    game = eventful().save(store)
    recordings.append(store.folder, game, TAKE, 0, b"voice")
    backed_up(store.folder, 2)
    assert len(list(second.rglob("*.webm"))) == 1
    newest = second_folder.copies(second)[0].path
    newest.write_bytes(newest.read_bytes()[:9000])
    shutil.rmtree(store.folder)
    if chosen_again:
        choose(Store().folder, second)
        catch_up(store.folder)
    assert not main(["restore", "--latest" if chosen_again else str(second)])
    assert "1 later backup is damaged" in capsys.readouterr().out
    assert [play.id for play in plays.plays(Store())] == [game]
    assert recordings.read(store.folder, game, TAKE) == b"voice"
