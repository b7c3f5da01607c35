import threading
import time

import pytest

from db.archive import players
from db.decks import edits
from db.games import log, spirit
from db.games.spirit import SPIRIT
from db.sqlite import autobackup, backup
from db.sqlite.tables import DraftRow
from engine.spirit.rules import abandon

TRIO = ("Ana", "Bruno", "Chloé")


def occasions(store):
    return [each.occasion for each in reversed(backup.listing(store.folder))]


def end(store, game):
    log.take(store, SPIRIT, game, lambda saved: log.played(SPIRIT, saved, abandon))


def test_each_change_is_backed_up_once_and_a_draft_is_no_change(store):
    def caught_up():
        assert autobackup.catch_up(store.folder) and autobackup.catch_up(store.folder)
        return occasions(store)

    assert caught_up() == []
    game = spirit.start(store, TRIO, 0)
    assert caught_up() == ["play"]
    with store.write() as session:
        session.add(DraftRow(game_id=game, form="f", author="a", scope="", fields="{}", was="{}", at=""))
    assert caught_up() == ["play"]
    end(store, game)
    assert occasions(store) == ["play"]  # The tap did not wait for one.
    assert caught_up() == ["play", "game"]
    players.rename(store, "Ana", "Anna")
    assert caught_up() == ["play", "game", "change"]
    edits.create(store, "Ours", "en", [])
    assert caught_up() == ["play", "game", "change", "change"]


def test_a_game_in_play_waits_for_its_gap_and_its_ending_does_not(store):
    game = spirit.start(store, TRIO, 0)
    assert not autobackup.catch_up(store.folder, since_last=60)
    end(store, game)
    assert autobackup.catch_up(store.folder, since_last=0)
    assert occasions(store) == ["game"]


def test_a_failure_is_remembered_until_a_backup_works(store):
    spirit.start(store, TRIO, 0)
    (store.folder / "backups").touch()
    assert not autobackup.catch_up(store.folder)
    assert autobackup.failure(store.folder).key == "db_unreachable"
    (store.folder / "backups").unlink()
    assert (autobackup.catch_up(store.folder), autobackup.failure(store.folder)) == (True, None)


def test_the_thread_backs_up_at_the_start_after_a_change_and_at_the_end(store, monkeypatch):
    def wait_for(count):
        for _ in range(2000):
            if len(occasions(store)) == count:
                return
            time.sleep(0.01)
        pytest.fail("no backup was made")

    monkeypatch.setattr(autobackup, "TICK", 0.01)
    monkeypatch.setattr(autobackup, "LULL", 0.02)
    game = spirit.start(store, TRIO, 0)
    with autobackup.running(store.folder):
        wait_for(1)
        end(store, game)
        wait_for(2)
        players.rename(store, "Ana", "Anna")
    assert occasions(store) == ["play", "game", "change"]
    assert "backups" not in [thread.name for thread in threading.enumerate()]
