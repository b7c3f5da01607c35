"""Where the data lives, and moving it there from where earlier releases kept it on Windows."""

import logging
import os
import shutil
import sqlite3
import sys
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from engine.errors import VeladaError

DATABASE = "velada.db"
BACKUPS = "backups"
EARLIER = "earlier"  # holds each folder that was moved here
MERGED = "merged"  # an empty file in one of those, once its games are in the database

_STORE_PYTHONS = "Packages/PythonSoftwareFoundation.*/LocalCache/Local"
_MOVING = "velada-moving-"


def data_folder(folder: str | Path | None = None) -> Path:
    chosen = folder or os.environ.get("VELADA_DATA") or _default()
    return Path(chosen).expanduser().resolve()


def has_backups(folder: Path) -> bool:
    return any((folder / BACKUPS).glob("*.db"))


def _default() -> Path:
    if sys.platform == "win32":
        # The Microsoft Store's Python redirects AppData into a folder that is deleted with that Python.
        return _moved_once(user_data_path(), Path.home() / ".velada")
    return user_data_path("velada", appauthor=False)


def move_in(app_data: Path, folder: Path) -> Path:
    """Move every data folder under `app_data` into `folder`, and return the one to use.

    That is `folder`, unless it has no database and one could not be moved yet. A move that is interrupted
    goes on at the next call. The latest database becomes the folder's own, and `merging` adds the others.
    """
    database = folder / DATABASE
    if any(_old_folders(app_data)) or (unmerged(folder) and not database.exists()):
        with or_next_time(folder), one_at_a_time(folder):
            for old in _old_folders(app_data):
                with or_next_time(old):
                    _move(old, folder / EARLIER)
            if not database.exists() and (moved := unmerged(folder)):
                hand_over(moved[0], folder)
    if database.exists():
        return folder
    return max([folder, *_old_folders(app_data), *unmerged(folder)], key=_written)


_moved_once = cache(move_in)


def unmerged(folder: Path) -> list[Path]:
    """The folders that were moved here and whose games the database may lack, the latest first."""
    moved = (folder / EARLIER).glob("[0-9a-f]" * 8)
    return sorted((each for each in moved if not (each / MERGED).exists()), key=_written, reverse=True)


def hand_over(source: Path, folder: Path, keep: Container[str] = ()) -> None:
    """Move the files whose names are free. The database goes last, since it marks the work as done."""
    for entry in sorted(source.iterdir(), key=lambda entry: entry.name == DATABASE):
        target = folder / entry.name
        if entry.name in keep:
            continue
        if not target.exists():
            entry.rename(target)
        elif entry.is_dir() and target.is_dir():
            hand_over(entry, target)


@contextmanager
def one_at_a_time(folder: Path) -> Iterator[None]:
    """Velada may be started twice. The system lets go of this lock, however its holder ends."""
    (folder / EARLIER).mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / EARLIER / "lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def or_next_time(place: Path) -> Iterator[None]:
    """A full disk or a file in use must not keep Velada from starting."""
    try:
        yield
    except (OSError, sqlite3.Error, VeladaError) as error:
        logging.getLogger(__name__).warning("%s is left as it is until the next start: %s", place, error)


def _old_folders(app_data: Path) -> Iterator[Path]:
    """The redirected ones come first, since a Store Python also sees its own in `app_data` itself."""
    for place in (*app_data.glob(_STORE_PYTHONS), app_data):
        yield from list(place.glob(f"{_MOVING}*"))
        if (place / "velada" / DATABASE).exists() or has_backups(place / "velada"):
            yield place / "velada"


def _move(old: Path, earlier: Path) -> None:
    """By a copy, since the two may be on different disks. The original goes once the copy is on disk."""
    if not (earlier / old.name.removeprefix(_MOVING)).exists():
        name, partial = uuid4().hex[:8], earlier / "partial"
        # Windows refuses this while a file in it is open. Afterwards, no running Velada can write to it.
        old = old.rename(old.with_name(_MOVING + name))
        try:
            shutil.rmtree(partial, ignore_errors=True)
            shutil.copytree(old, partial, copy_function=_copy_to_disk)
            partial.rename(earlier / name)
        finally:
            shutil.rmtree(partial, ignore_errors=True)
    shutil.rmtree(old, ignore_errors=True)


def _copy_to_disk(source: str, target: str) -> None:
    with Path(source).open("rb") as original, Path(target).open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    status = Path(source).stat()
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _written(folder: Path) -> float:
    return (folder / DATABASE).stat().st_mtime if (folder / DATABASE).exists() else 0
