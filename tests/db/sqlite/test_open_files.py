"""Windows replaces no file that is open."""

import sys

import pytest

from db.sqlite import backup, restore, scratch
from engine.errors import VeladaError
from tests.db.evenings import result

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="tests/windows/suite.py runs it")


def test_a_file_that_is_open_for_a_moment_is_waited_for(store, tmp_path, monkeypatch):
    file = backup.save(store.folder, tmp_path / "mine.db")
    result(store, 40)
    with file.open("rb") as scanner:
        monkeypatch.setattr(scratch.time, "sleep", lambda _: scanner.close())
        backup.save(store.folder, file)
    assert restore.check(file) == 1


def test_one_that_stays_open_is_named_and_kept(store, tmp_path, monkeypatch):
    monkeypatch.setattr(scratch, "TRIES", 2)
    file = backup.save(store.folder, tmp_path / "mine.db")
    result(store, 40)
    with file.open("rb"), pytest.raises(VeladaError, match="db_locked") as refusal:
        backup.save(store.folder, file)
    assert (refusal.value.values["path"], restore.check(file)) == (file, 0)
