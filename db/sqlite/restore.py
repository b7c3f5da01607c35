"""Putting a backup in the database's place: check it, keep what is there, then change in one step."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir

from sqlalchemy.exc import DBAPIError

from db.formats.files import MB, check_size, reading
from db.sqlite import backup, recordings, schema, scratch, soundness
from db.sqlite.backup import Holdings
from db.sqlite.connection import connect, copy, plain_errors
from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

MAX_BYTES = 2000 * MB

_UNUSABLE = ("db_damaged", "db_foreign", "db_newer")


@dataclass(frozen=True)
class Restored:
    games: int
    kept: Path | None  # what was replaced, if there was anything


def restore(folder: Path, source: Path | bytes) -> Restored:
    """Works on an empty folder, on a damaged database, and while a server is using it."""
    live = folder / DATABASE
    with suppress(OSError):
        if isinstance(source, Path) and source.samefile(live):
            raise VeladaError("backup_is_the_database", path=source)
    with checked(source) as staged, plain_errors(live):
        games = _holdings(staged).games
        folder.mkdir(parents=True, exist_ok=True)
        # Recordings are only ever added, so undoing a restore finds its own still there.
        recordings.unpack(staged, folder)
        if isinstance(source, Path):
            recordings.bring_back(source.parent, folder, staged)
        kept = _overwrite(folder, staged) or replace_file(folder, staged)
    backup.afterwards(folder)
    return Restored(games, kept)


def check(source: Path | bytes) -> int:
    """How many games a backup holds. Refuses one that `restore` would refuse."""
    return look_inside(source).games


def look_inside(source: Path | bytes) -> Holdings:
    with checked(source) as staged:
        return _holdings(staged)


@contextmanager
def checked(source: Path | bytes) -> Iterator[Path]:
    """A private copy in today's format, so that the backup itself is never changed or rotated away."""
    with plain_errors(Path(gettempdir())), scratch.partial(Path(gettempdir())) as staged:
        if isinstance(source, Path):
            with reading(source) as file, plain_errors(staged), staged.open("wb") as private:
                check_size(source.stat().st_size, MAX_BYTES)
                shutil.copyfileobj(file, private)
        else:
            check_size(len(source), MAX_BYTES)
            staged.write_bytes(source)
        _examine(staged)
        yield staged


def _examine(staged: Path) -> None:
    if not backup.is_ours(staged):
        raise VeladaError("backup_foreign")
    try:
        found = schema.format_of(staged)
        with closing(connect(staged)) as connection:
            (page,) = connection.execute("PRAGMA page_size").fetchone()
            connection.execute("PRAGMA journal_mode=DELETE")  # in case another program left it in WAL
        # SQLite reads the missing end of a last page as zeros, and may not notice.
        if staged.stat().st_size % page or not soundness.is_sound(staged):
            raise VeladaError("backup_damaged")
        if found != schema.FORMATS[-1]:
            schema.migrate(staged)
        with closing(connect(staged)) as connection:
            if not soundness.has_columns(connection):
                raise VeladaError("backup_damaged")
    except (sqlite3.DatabaseError, DBAPIError, UnicodeDecodeError) as error:
        raise VeladaError("backup_damaged") from error
    except VeladaError as error:
        if error.key in _UNUSABLE:
            raise VeladaError(error.key.replace("db_", "backup_")) from error
        raise


def _holdings(staged: Path) -> Holdings:
    if held := backup.holdings(staged):
        return held
    raise VeladaError("backup_damaged")


def _overwrite(folder: Path, staged: Path) -> Path | None:
    """Through SQLite, which respects other connections, and which Windows allows on an open file.

    None, with nothing changed, if SQLite cannot be trusted with the file.
    """
    path = folder / DATABASE
    try:
        if not path.exists() or schema.format_of(path) is None:
            return None
        with plain_errors(path), closing(connect(path)) as live, closing(connect(staged)) as source:
            # One lock over both copies, so that no step can fall between them and be lost.
            live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
            kept = backup.keep(live, folder, "restore")
            copy(source, live)
            return kept
    except VeladaError as error:
        if error.key in _UNUSABLE:
            return None
        raise


def replace_file(folder: Path, staged: Path) -> Path | None:
    """What is there is kept byte for byte, and never rotated."""
    live, kept = folder / DATABASE, None
    aside = backup.new_path(folder, "replaced").with_suffix(".unreadable")
    with scratch.partial(folder) as fresh:
        if live.exists():
            scratch.publish(shutil.copyfile(live, fresh), kept := aside)
        shutil.copyfile(staged, fresh)
        for suffix in ("-journal", "-wal", "-shm"):  # SQLite would apply these to the new file
            with suppress(FileNotFoundError):
                Path(f"{live}{suffix}").replace(f"{aside}{suffix}")
        scratch.publish(fresh, live)
    return kept
