"""Copies of the whole database. A backup is a plain SQLite file, checked before it gets its name."""

import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import BACKUPS, DATABASE
from db.sqlite.schema import APPLICATION_ID
from engine.errors import VeladaError

KEPT = 10  # of each occasion
MONTHS = 12

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})-([a-z]+)\.db")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    occasion: str


def automatic(folder: Path, occasion: str) -> Path:
    """Copy the folder's database into its backups, and thin out the older ones."""
    with plain_errors(folder / DATABASE), closing(connect(folder / DATABASE)) as source:
        return keep(source, folder, occasion)


def keep(source: sqlite3.Connection, folder: Path, occasion: str) -> Path:
    """As `automatic`, for a caller who holds the database's lock."""
    target = new_path(folder, occasion)
    _write(source, folder, target)
    # Only now: a damaged database makes no backup, so it can never push out a good one.
    for old in _surplus(listing(folder)):
        if old.path != target:  # the clock may have been put back
            with suppress(OSError):  # Windows will not delete a file that is being read
                old.path.unlink()
    return target


def afterwards(folder: Path) -> None:
    """So that the latest backup holds an import or a restore, which is safe on disk even if this fails."""
    with suppress(VeladaError):
        automatic(folder, "change")


def save(folder: Path, target: Path) -> Path:
    """Back up to a file of the user's choice, or into a folder. Only another backup is overwritten."""
    with plain_errors(target):
        if target.is_dir():
            target /= file_name(datetime.now())
        if not target.parent.is_dir():
            raise VeladaError("backup_no_folder", path=target.parent)
        if target.exists():
            if target.samefile(folder / DATABASE):
                raise VeladaError("backup_is_the_database", path=target)
            if not target.is_file() or (target.stat().st_size and not is_ours(target)):
                raise VeladaError("backup_would_overwrite", path=target)
    with plain_errors(folder / DATABASE), closing(connect(folder / DATABASE)) as source:
        _write(source, folder, target.resolve())
    return target


def as_bytes(folder: Path) -> bytes:
    with plain_errors(folder), TemporaryDirectory(prefix="velada-") as scratch:
        return save(folder, Path(scratch)).read_bytes()


def file_name(now: datetime) -> str:
    return f"velada-{now:%Y-%m-%d-%H%M%S}.db"


def is_ours(path: Path) -> bool:
    """By the header alone. Never ask this of the live database: closing a file drops SQLite's locks on it."""
    with path.open("rb") as file:
        header = file.read(100)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:72]) == APPLICATION_ID


def listing(folder: Path) -> list[Backup]:
    """The automatic backups, newest first."""
    found = []
    for path in (folder / BACKUPS).glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(path, datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2]))
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def new_path(folder: Path, occasion: str) -> Path:
    with plain_errors(folder / BACKUPS):
        (folder / BACKUPS).mkdir(exist_ok=True)
    return folder / BACKUPS / f"{datetime.now(UTC):{_STAMP}}-{occasion}.db"


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """One consistent state, in one transaction."""

    def give_up_if_locked(status: int, *_: int) -> None:
        # Python would try again for ever, though the connection has already waited.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, progress=give_up_if_locked)


def is_sound(connection: sqlite3.Connection) -> bool:
    """The one test for making a backup and for restoring it, so that every backup made restores."""
    try:
        return bool(
            connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok"
            and connection.execute("SELECT version_num FROM alembic_version").fetchone()
        )
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def _write(source: sqlite3.Connection, folder: Path, target: Path) -> None:
    source.execute("SELECT count(*) FROM sqlite_master").fetchall()  # its faults are not the target's
    # Beside the target, so that the last step is a rename, which cannot stop half way.
    with plain_errors(target), TemporaryDirectory(prefix=".part-", dir=target.parent) as scratch:
        partial = Path(scratch) / DATABASE
        partial.touch()
        with closing(connect(partial)) as written:
            copy(source, written)
            if not is_sound(written):
                raise VeladaError("db_damaged", path=folder / DATABASE)
        partial.replace(target)


def _surplus(backups: list[Backup]) -> list[Backup]:
    """All but each occasion's latest few, its first of its latest day, and the first of recent months."""
    kept = {[*month][-1] for _, month in groupby(backups, key=lambda backup: f"{backup.made:%Y%m}")}
    kept = set(sorted(kept, key=lambda backup: backup.made)[-MONTHS:])
    for occasion in {backup.occasion for backup in backups}:
        series = [backup for backup in backups if backup.occasion == occasion]
        # However many games are deleted in one sitting, the state before it survives.
        sitting = [backup for backup in series if (series[0].made - backup.made).days < 1]
        kept.update(series[:KEPT], sitting[-1:])
    return [backup for backup in backups if backup not in kept]
