"""Backing up whatever has changed, in threads of the dashboard's, so that no tap waits for it."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from db.sqlite import backup, second_folder
from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import BACKUPS, DATABASE
from engine.errors import VeladaError

# In seconds.
TICK = 1
LULL = 3  # without a write, before the thread reads anything
MOST_DELAY = 60  # for a lull that never comes, and between attempts that fail
GAPS = {"game": 0, "change": 20, "play": 300}  # since the last backup, by occasion
COPY_GAP = 300  # between looks at the second folder while there is no new backup
LAST_COPY = 10  # for which the exit waits for the second folder

_failures: dict[Path, VeladaError] = {}


class _Contents(NamedTuple):
    """Sums that differ once a database has changed. Drafts have no checksums, and so do not count."""

    ended: int = 0
    settled: float = 0  # of everything but unfinished games
    everything: float = 0


def catch_up(folder: Path, since_last: float = float("inf")) -> bool:
    """Back up if the newest backup lacks anything. False if that failed, or should wait for its gap."""
    try:
        occasion = _occasion(folder)
        if occasion and since_last < GAPS[occasion]:
            return False
        if occasion:
            backup.automatic(folder, occasion)
    except VeladaError as error:  # The change itself is safe on disk, and must not look refused.
        if error.key != getattr(failure(folder), "key", None):
            logging.getLogger(__name__).warning("No automatic backup: %s", error)
        _failures[folder] = error
        return False
    _failures.pop(folder, None)
    return True


def failure(folder: Path) -> VeladaError | None:
    """Why this process's last attempt failed, if it did."""
    return _failures.get(folder)


@contextmanager
def running(folder: Path) -> Iterator[None]:
    """Back up soon after the start, soon after each change by any program, and at the end."""
    stop = threading.Event()
    thread = threading.Thread(target=_watch, args=(folder, stop), name="backups", daemon=True)
    thread.start()
    # The copies have a thread of their own, so that a slow second folder never delays a backup.
    threading.Thread(target=_keep_copying, args=(folder, stop), name="copies", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
        catch_up(folder)
        with suppress(VeladaError):
            second_folder.in_time(lambda: second_folder.catch_up(folder), LAST_COPY)


def _keep_copying(folder: Path, stop: threading.Event) -> None:
    seen, due = None, 0.0
    while not stop.wait(TICK):
        if (stamp := file_stamp(folder, BACKUPS)) != seen or time.monotonic() >= due:
            seen, due = stamp, time.monotonic() + COPY_GAP
            with suppress(VeladaError):  # The Data page tells of it.
                second_folder.catch_up(folder)


def _watch(folder: Path, stop: threading.Event) -> None:
    seen = saved = newest = None
    written = looked = time.monotonic()
    backed_up = retry = float("-inf")
    while not stop.wait(TICK):
        now = time.monotonic()
        if (stamp := file_stamp(folder)) != seen:
            seen, written = stamp, now
        if seen == saved:
            looked = now
        elif now >= retry and (now - written >= LULL or now - looked >= MOST_DELAY):
            looked, failed_before = now, failure(folder)
            if catch_up(folder, now - backed_up):
                saved = seen
            elif not failure(folder):
                retry = now + LULL
            elif failed_before:  # A first failure may be a passing one, so it is tried again at once.
                retry = now + MOST_DELAY
            if (latest := backup.listing(folder)[:1]) != newest:
                newest, backed_up = latest, now


def file_stamp(folder: Path, name: str = DATABASE) -> tuple[int, int] | None:
    """It differs once the database, or the entry of that name, has been written."""
    with suppress(OSError):
        status = (folder / name).stat()
        return status.st_mtime_ns, status.st_size
    return None


def _occasion(folder: Path) -> str | None:
    with plain_errors(folder / DATABASE):
        now, then = _contents(folder / DATABASE), _Contents()
    for newest in backup.listing(folder)[:1]:
        then = _Contents(now.ended, -1, -1)  # if it is unreadable, or in an older format
        with suppress(sqlite3.Error, UnicodeDecodeError):
            then = _contents(newest.path)
    if now.ended > then.ended:
        return "game"
    return "change" if now.settled != then.settled else "play" if now != then else None


def _contents(path: Path) -> _Contents:
    query = """SELECT (SELECT count(*) FROM game WHERE ended),
        total(value) FILTER (WHERE owner NOT IN (SELECT id FROM game WHERE NOT ended)), total(value)
        FROM checksum"""
    with closing(connect(path)) as connection:
        return _Contents(*connection.execute(query).fetchone())
