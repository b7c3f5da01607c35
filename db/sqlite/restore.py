"""Putting a backup in the database's place: check it, keep what is there, then change in one step."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from db.formats.files import MB, check_size, reading
from db.sqlite import backup, schema
from db.sqlite.backup import Backup
from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import DATABASE
from db.sqlite.tables import GameRow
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
    with _checked(source) as (staged, games), plain_errors(live):
        folder.mkdir(parents=True, exist_ok=True)
        kept = _overwrite(folder, staged) if _usable(live) else _replace(folder, staged)
    backup.afterwards(folder)
    return Restored(games, kept)


def check(source: Path | bytes) -> int:
    """How many games a backup holds. Refuses one that `restore` would refuse."""
    with _checked(source) as (_, games):
        return games


def latest_good(folder: Path) -> Backup | None:
    for candidate in backup.listing(folder):
        with suppress(VeladaError):
            check(candidate.path)
            return candidate
    return None


@contextmanager
def _checked(source: Path | bytes) -> Iterator[tuple[Path, int]]:
    """A private copy in today's format, so that the backup itself is never changed or rotated away."""
    with TemporaryDirectory(prefix="velada-", ignore_cleanup_errors=True) as scratch:
        staged = Path(scratch) / DATABASE
        if isinstance(source, Path):
            with reading(source) as file, plain_errors(staged), staged.open("wb") as copy:
                check_size(source.stat().st_size, MAX_BYTES)
                shutil.copyfileobj(file, copy)
        else:
            check_size(len(source), MAX_BYTES)
            with plain_errors(staged):
                staged.write_bytes(source)
        yield staged, _examine(staged)


def _examine(staged: Path) -> int:
    if not backup.is_ours(staged):
        raise VeladaError("backup_foreign")
    try:
        found = schema.format_of(staged)
        with closing(connect(staged)) as connection:
            # SQLite reads the missing end of a last page as zeros, and may not notice.
            (page,) = connection.execute("PRAGMA page_size").fetchone()
            if staged.stat().st_size % page or not backup.is_sound(connection):
                raise VeladaError("backup_damaged")
            connection.execute("PRAGMA journal_mode=DELETE")  # in case another program left it in WAL
        if found != schema.FORMATS[-1]:
            schema.migrate(staged)
        return _count_games(staged)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise VeladaError("backup_damaged") from error
    except VeladaError as error:
        if error.key in _UNUSABLE:
            raise VeladaError(error.key.replace("db_", "backup_")) from error
        raise


def _count_games(staged: Path) -> int:
    with closing(connect(staged)) as connection:
        for table in GameRow.metadata.tables.values():  # raises if a table or a column is missing
            columns = ", ".join(f"[{column.name}]" for column in table.columns)
            connection.execute(f"SELECT {columns} FROM [{table.name}] LIMIT 0")
        connection.execute("SELECT words FROM story_index LIMIT 0")
        return int(connection.execute("SELECT count(*) FROM game").fetchone()[0])


def _usable(live: Path) -> bool:
    try:
        if not live.exists() or schema.format_of(live) is None:
            return False
    except VeladaError as error:
        if error.key in _UNUSABLE:
            return False
        raise
    with closing(connect(live)) as connection:
        connection.executescript("BEGIN; SELECT count(*) FROM sqlite_master")  # being locked is not damage
        return backup.is_sound(connection)


def _overwrite(folder: Path, staged: Path) -> Path:
    """Through SQLite, which respects other connections, and which Windows allows on an open file."""
    with closing(connect(folder / DATABASE)) as live, closing(connect(staged)) as source:
        # One lock over both copies, so that no step can fall between them and be lost.
        live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        kept = backup.keep(live, folder, "restore")
        backup.copy(source, live)
    return kept


def _replace(folder: Path, staged: Path) -> Path | None:
    """For a file that SQLite cannot be trusted with. It is kept byte for byte, and never rotated."""
    live, kept = folder / DATABASE, None
    with TemporaryDirectory(prefix=".part-", dir=folder) as scratch:
        fresh = Path(scratch) / DATABASE
        fresh.touch()
        with closing(connect(staged)) as source, closing(connect(fresh)) as target:
            backup.copy(source, target)
        aside = backup.new_path(folder, "replaced").with_suffix(".unreadable")
        if live.exists():
            kept = Path(shutil.copyfile(live, aside))
        for suffix in ("-journal", "-wal", "-shm"):  # SQLite would apply these to the new file
            with suppress(FileNotFoundError):
                Path(f"{live}{suffix}").replace(f"{aside}{suffix}")
        fresh.replace(live)
    return kept
