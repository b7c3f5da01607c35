"""Files in the making: where they are written, how they get their name, and what a killed process leaves."""

import os
import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from db.sqlite.connection import connect
from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

_PREFIX, _OWNER = ".part-", "owner"
TRIES = 30  # a tenth of a second apart


@contextmanager
def partial(beside: Path) -> Iterator[Path]:
    """An empty file, in a folder of its own inside `beside`, that is gone when the block ends."""
    sweep(beside)
    with TemporaryDirectory(prefix=_PREFIX, dir=beside, ignore_cleanup_errors=True) as folder:
        owner, file = Path(folder, _OWNER), Path(folder, DATABASE)
        owner.touch()
        with closing(connect(owner)) as lock:
            lock.execute("BEGIN EXCLUSIVE")  # the system lets go of it, however this process ends
            file.touch()
            yield file


def sweep(folder: Path) -> None:
    """Delete the partial files that nobody is writing."""
    for file in folder.glob(f"{_PREFIX}*/{DATABASE}"):
        with suppress(OSError, sqlite3.Error):
            if (owner := file.with_name(_OWNER)).exists():
                with closing(connect(owner, patience=0)) as lock:
                    lock.execute("BEGIN EXCLUSIVE")
            shutil.rmtree(file.parent)


def publish(file: Path, target: Path) -> None:
    """Give a finished file its name, in one step that a power cut cannot take back."""
    _sync(file, os.O_RDWR)
    _replace(file, target)
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        _sync(target.parent, os.O_RDONLY)


def _replace(file: Path, target: Path) -> None:
    """Windows refuses while either file is open, and a virus scanner opens each new one for a moment."""
    for _ in range(TRIES):
        try:
            file.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32" or (target.exists() and not os.access(target, os.W_OK)):
                raise
            time.sleep(0.1)
    raise VeladaError("db_locked", path=target)


def _sync(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # whose fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
