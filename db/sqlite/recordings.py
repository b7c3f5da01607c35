"""The recordings of Scenes: plain files beside the database, which no tap or automatic backup reads.

A Scene's recording is one or more takes, since a reload or an Undo begins another. A take is the file
`voices/<game>/<Time>-<when it began>.webm`, which only ever grows.
"""

import os
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from db.sqlite import scratch
from db.sqlite.connection import connect, plain_errors
from engine.errors import VeladaError

FOLDER = "voices"
MOST_BYTES = 10_000_000  # for one Scene, in all its takes
RESERVE = 50_000_000  # bytes of the disk that are left for the game itself

_GAME = re.compile(r"[0-9a-f-]{36}")
_TAKE = re.compile(r"([0-9]{2})([0-9]{2})-[0-9]{13}(-unsure)?\.(webm|mp4)")
_files = threading.Lock()  # Windows will not delete a file that another thread has open.


class Take(NamedTuple):
    name: str
    time: str
    unsure: bool  # It may hold a later Scene too: it followed an Undo, or the recorder was cut off.
    media_type: str


def take_named(name: str) -> Take:
    if not (parts := _TAKE.fullmatch(name)):
        raise VeladaError("no_such_recording")
    return Take(name, f"{parts[1]}:{parts[2]}", bool(parts[3]), f"audio/{parts[4]}")


def takes(folder: Path, game_id: str) -> list[Take]:
    """In the order of the night."""
    paths = (folder / FOLDER / game_id).glob("*") if _GAME.fullmatch(game_id) else ()
    return sorted(take_named(path.name) for path in paths if _TAKE.fullmatch(path.name))


def read(folder: Path, game_id: str, name: str) -> bytes:
    with _using(path := _path(folder, game_id, name)):
        if not path.exists():
            raise VeladaError("no_such_recording")
        return path.read_bytes()


def append(folder: Path, game_id: str, name: str, at: int, piece: bytes) -> None:
    """Write a piece at that byte of its take. One that is sent twice changes nothing."""
    with _using(path := _path(folder, game_id, name)):
        if not 0 <= at <= (size := _size(path)):  # It has been deleted since its last piece.
            raise VeladaError("no_such_recording")
        fresh = piece[size - at :]
        if sum(map(_size, path.parent.glob(f"{name[:4]}-*"))) + len(fresh) > MOST_BYTES:
            raise VeladaError("recording_too_long")
        if shutil.disk_usage(folder).free < RESERVE:
            raise VeladaError("recording_no_room", path=folder)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(fresh)
            file.flush()
            os.fsync(file.fileno())


def delete(folder: Path, game_id: str, time: str | None = None) -> None:
    """One Scene's takes, or all. The game's empty folder stays, which tells `mirror` to delete its copies."""
    for take in takes(folder, game_id):
        if time in (None, take.time):
            with _using(path := _path(folder, game_id, take.name)):
                path.unlink(missing_ok=True)


def mirror(folder: Path, second: Path) -> None:
    """Keep one copy of each recording in a second folder. Games that only it knows are left alone."""
    for game_id in [path.name for path in (folder / FOLDER).glob("*")]:
        own = takes(folder, game_id)
        _copy(folder, second, game_id, own)
        for take in set(takes(second, game_id)) - set(own):
            with plain_errors(path := _path(second, game_id, take.name)):
                path.unlink()


def bring_back(second: Path, folder: Path, database: Path) -> None:
    """Copy the recordings of that database's games from a folder that `mirror` wrote."""
    with closing(connect(database)) as connection:
        games = _games(connection)
    for game_id in games:
        _copy(second, folder, game_id, takes(second, game_id))


def pack(folder: Path, backup: sqlite3.Connection) -> None:
    """Put the recordings of a backup's games into it, so that it stays one file."""
    held = [(game_id, take.name) for game_id in _games(backup) for take in takes(folder, game_id)]
    if held:
        backup.executescript("BEGIN; CREATE TABLE recording (game_id TEXT, name TEXT, audio BLOB)")
        rows = ((*each, read(folder, *each)) for each in held)
        backup.executemany("INSERT INTO recording VALUES (?, ?, ?)", rows)
        backup.execute("COMMIT")


def unpack(database: Path, folder: Path) -> None:
    """Move whatever `pack` put in a database into that data folder. No recording there is lost."""
    with plain_errors(database), closing(connect(database)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'recording'").fetchone():
            return
        for game_id, name, audio in connection.execute("SELECT game_id, name, audio FROM recording"):
            if not (_GAME.fullmatch(str(game_id)) and _TAKE.fullmatch(str(name)) and type(audio) is bytes):
                raise VeladaError("backup_damaged")
            if len(audio) > _size(path := _path(folder, game_id, name)):
                _replace(path, audio)
        connection.executescript("DROP TABLE recording; VACUUM")


def _games(connection: sqlite3.Connection) -> list[str]:
    return [str(game_id) for (game_id,) in connection.execute("SELECT id FROM game")]


def _copy(source: Path, target: Path, game_id: str, wanted: Iterable[Take]) -> None:
    for take in wanted:
        if _size(_path(source, game_id, take.name)) > _size(path := _path(target, game_id, take.name)):
            _replace(path, read(source, game_id, take.name))


def _replace(path: Path, audio: bytes) -> None:
    with plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch.partial(path.parent) as partial:
            partial.write_bytes(audio)
            scratch.publish(partial, path)


def _path(folder: Path, game_id: str, name: str) -> Path:
    if not _GAME.fullmatch(game_id):
        raise VeladaError("no_such_recording")
    return folder / FOLDER / game_id / take_named(name).name


def _size(path: Path) -> int:
    with plain_errors(path):
        return path.stat().st_size if path.exists() else 0


@contextmanager
def _using(path: Path) -> Iterator[None]:
    with _files, plain_errors(path):
        yield
