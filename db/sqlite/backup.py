"""Copies of the whole database. A backup is a plain SQLite file, checked before it gets its name."""

import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import groupby, islice
from pathlib import Path
from tempfile import gettempdir

from db.sqlite import checksums, recordings, scratch
from db.sqlite.connection import connect, copy, header, plain_errors
from db.sqlite.folder import BACKUPS, DATABASE
from db.sqlite.schema import APPLICATION_ID
from db.sqlite.soundness import UNREADABLE, damage, is_sound
from engine.errors import VeladaError

KEPT = 10  # of each occasion
MONTHS = 12

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})(?:-n(\d+))?-([a-z]+)\.db")


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    occasion: str
    number: int  # one more than the last, since a clock can go backwards; 0 from the first release


@dataclass(frozen=True)
class Holdings:
    games: int
    unfinished: int
    last_day: date | None
    decks: int


def automatic(folder: Path, occasion: str) -> Path:
    """Copy the folder's database into its backups, and thin out the older ones."""
    with plain_errors(folder / DATABASE), closing(connect(folder / DATABASE)) as source:
        return keep(source, folder, occasion)


def keep(source: sqlite3.Connection, folder: Path, occasion: str) -> Path:
    """As `automatic`, for a caller who holds the database's lock."""
    target = new_path(folder, occasion)
    _write(source, folder, target)
    # Only now: a broken file makes no backup, so it can never push out a good one.
    backups = listing(folder)
    if unwanted := surplus(backups):
        for old in set(unwanted) - _needed(target, backups):
            with suppress(OSError):  # Windows will not delete a file that is being read
                old.path.unlink()
    return target


def afterwards(folder: Path) -> None:
    """So that the latest backup holds a large change, which is safe on disk even if this fails."""
    with suppress(VeladaError):
        automatic(folder, "change")


def save(folder: Path, target: Path) -> Path:
    """Back up to a file of the user's choice, or into a folder. Only this kind holds the recordings.

    Only another backup is overwritten, and never by a copy that has damage in it.
    """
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
            if target.stat().st_size and damage(folder / DATABASE):
                raise VeladaError("data_damaged", path=folder / DATABASE)
    with plain_errors(folder / DATABASE), closing(connect(folder / DATABASE)) as source:
        _write(source, folder, target.resolve(), with_recordings=True)
    return target


def as_bytes(folder: Path) -> bytes:
    with plain_errors(folder), scratch.partial(Path(gettempdir())) as file:
        return save(folder, file).read_bytes()


def file_name(now: datetime) -> str:
    return f"velada-{now:%Y-%m-%d-%H%M%S}.db"


def is_ours(path: Path) -> bool:
    """By the header alone."""
    start = header(path)
    return start.startswith(b"SQLite format 3\0") and int.from_bytes(start[68:72]) == APPLICATION_ID


def listing(folder: Path) -> list[Backup]:
    """A data folder's automatic backups, newest first."""
    return found_in(folder / BACKUPS)


def found_in(place: Path) -> list[Backup]:
    found, now = [], datetime.now(UTC)
    for path in place.glob("*.db"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, made, name[3], int(name[2] or 0)))
    # Among those with no number, one from the future is of unknown age.
    return sorted(found, key=lambda backup: (backup.number, backup.made <= now, backup.made), reverse=True)


def holdings(path: Path) -> Holdings | None:
    """A quick look inside a backup of any format, which does not check it. None if it cannot be read."""
    counts = "SELECT count(*), total(NOT ended), max(day), (SELECT count(*) FROM deck) FROM game"
    with suppress(sqlite3.Error, ValueError, TypeError), closing(connect(path)) as connection:
        games, unfinished, day, decks = connection.execute(counts).fetchone()
        return Holdings(games, int(unfinished), day and date.fromisoformat(day), decks)
    return None


def new_path(folder: Path, occasion: str) -> Path:
    with plain_errors(folder / BACKUPS):
        (folder / BACKUPS).mkdir(exist_ok=True)
    number = 1 + max((backup.number for backup in listing(folder)), default=0)
    return folder / BACKUPS / f"{datetime.now(UTC):{_STAMP}}-n{number}-{occasion}.db"


def _write(source: sqlite3.Connection, folder: Path, target: Path, with_recordings: bool = False) -> None:
    # Beside the target, so that the last step is a rename, which cannot stop half way.
    with plain_errors(target), scratch.partial(target.parent) as partial:
        with closing(connect(partial)) as written:
            written.execute("PRAGMA synchronous=OFF")  # synced below, when it keeps no tap waiting
            copy(source, written)
            if not is_sound(partial):
                raise VeladaError("db_damaged", path=folder / DATABASE)
            if with_recordings:
                recordings.pack(folder, written)
        scratch.publish(partial, target)


def _needed(newest: Path, backups: list[Backup]) -> set[Backup]:
    """The last backup to hold whole each group of rows that is damaged in the newest."""
    needed: set[Backup] = set()
    try:
        with closing(connect(newest)) as connection:
            wanted = {group for group in checksums.damaged(connection) if group.table in checksums.KINDS}
    except UNREADABLE:  # It has no checksums, being in an older format, so nothing can be ruled out.
        return set(backups)
    for each in backups:
        if not wanted:
            break
        try:
            with closing(connect(each.path)) as connection:
                whole = {group for group in wanted if checksums.holds_whole(connection, group)}
        except UNREADABLE:  # An older format may hold them.
            needed.add(each)
            continue
        wanted -= whole
        needed |= {each} if whole else set()
    return needed


def surplus(backups: list[Backup]) -> list[Backup]:
    """All but each occasion's latest few, its first of its latest day, and the first of recent months."""
    months = groupby(backups, key=lambda backup: f"{backup.made:%Y%m}")
    kept = {[*month][-1] for _, month in islice(months, MONTHS)}
    for occasion in {backup.occasion for backup in backups}:
        series = [backup for backup in backups if backup.occasion == occasion]
        # However many games are deleted in one sitting, the state before it survives.
        sitting = [backup for backup in series if abs(series[0].made - backup.made).days < 1]
        kept.update(series[:KEPT], sitting[-1:])
    return [backup for backup in backups if backup not in kept]
