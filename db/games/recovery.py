"""Noticing damage, telling it from our own mistakes, and going back to a backup."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from db.sqlite import restore, second_folder, soundness
from db.sqlite.autobackup import file_stamp
from db.sqlite.backup import Backup
from db.sqlite.checksums import KINDS
from db.sqlite.folder import DATABASE, data_folder
from db.sqlite.store import Store
from engine.errors import VeladaError

# The refusals that a backup can put right. A foreign file is ours with a damaged header, as often as not.
DAMAGE = (
    "db_damaged",
    "db_missing",
    "db_foreign",
    "data_damaged",
    "game_damaged",
    "results_differ",
    "faults_found",
    "backup_has_damage",
)
REST = 100  # A sound database is checked again after this many times as long as its check took.


@dataclass(frozen=True)
class Damage:
    games: int  # 0 if it is elsewhere, or in the file's structure


@dataclass(frozen=True)
class _Check:
    found: Damage | None
    stamp: object
    rests_until: float


_checks: dict[Path, _Check] = {}
_checking = threading.Lock()


def noticed(folder: Path) -> Damage | None:
    """What the checksums say. It replays nothing, and remembers its answer, so any page can ask."""
    with _checking:
        last, stamp, began = _checks.get(folder), file_stamp(folder), time.monotonic()
        if last and (last.stamp == stamp or (not last.found and began < last.rests_until)):
            return last.found
        try:
            groups = soundness.damage(folder / DATABASE)
            games = {group.owner for group in groups if KINDS.get(group.table) == "game"}
            found = Damage(len(games)) if groups else None
        except VeladaError as error:
            if error.key not in DAMAGE:  # A lock or a full disk says nothing about the data.
                return None
            found = Damage(0)
        _checks[folder] = _Check(found, stamp, began + REST * (time.monotonic() - began))
        return found


@contextmanager
def suspecting_damage() -> Iterator[None]:
    """A damaged value can raise anything, far from the database. With no damage, the bug is ours."""
    try:
        yield
    except (VeladaError, OSError):
        raise
    except Exception as error:
        if _is_damaged(data_folder()):
            raise VeladaError("db_damaged", path=data_folder() / DATABASE) from error
        raise


def latest_good(folder: Path) -> Backup | None:
    """The newest backup that opens. If it copied a damaged game, `put_back` takes that from an older one."""
    return first_good(second_folder.with_copies(folder))


def first_good(candidates: Iterable[Backup]) -> Backup | None:
    for candidate in candidates:
        try:
            status = candidate.path.stat()
            if _opens(candidate.path, status.st_mtime_ns, status.st_size):
                return candidate
        except (VeladaError, OSError):
            continue
    return None


def put_back(folder: Path, source: Path | bytes) -> restore.Restored:
    """Restore a backup, and mend any damage that it had copied."""
    restored = restore.restore(folder, source)
    if soundness.damage(folder / DATABASE):
        from db.games.repair import repair  # late: it brings both games' rules, which Home does not wait for

        repair(folder)
    return restored


@lru_cache(maxsize=64)
def _opens(path: Path, *_changed: int) -> bool:
    """Remembered, since a page asks at each tap."""
    try:
        restore.check(path)
    except VeladaError as error:
        if not error.key.startswith("backup_"):
            raise
        return False
    return True


def _is_damaged(folder: Path) -> bool:
    from db.games.doctor import examine  # late, for the same reason

    try:
        if not (folder / DATABASE).exists():
            return False
        store = Store(folder)
        return bool(soundness.damage(store.path) or examine(store)[1])
    except VeladaError as error:
        return error.key in DAMAGE
