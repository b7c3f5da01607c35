"""Copies of the automatic backups in a second folder, such as a synced one or a memory stick.

They lie in `<the chosen folder>/Velada backups/<computer>-<id>/`. Each data folder writes only in its own,
so several can share a chosen folder. The choice is a file beside the database, which no restore changes.
"""

import json
import logging
import platform
import re
import secrets
import shutil
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from heapq import merge
from pathlib import Path
from typing import NamedTuple, TypeVar
from zlib import crc32

from db.sqlite import backup, recordings, scratch
from db.sqlite.backup import Backup
from db.sqlite.connection import plain_errors
from engine.errors import VeladaError

T = TypeVar("T")

NAME = "Velada backups"
SETTING = "second-folder.json"
DEMO_PREFIX = "velada-demo-"
PATIENCE = 4  # seconds for which a page waits for a slow disk

_copying = defaultdict[Path, threading.Lock](threading.Lock)  # A folder that hangs must not hold up the next.
_failing: set[Path] = set()


class _Setting(NamedTuple):
    root: str  # empty while no folder is chosen
    token: str  # random, so that a new installation never writes among the copies of an old one


def chosen(folder: Path) -> Path | None:
    """The folder called `NAME` in the one that was chosen."""
    root = _setting(folder).root
    return Path(root) if root else None


def choose(folder: Path, second: Path) -> None:
    """`second` may also be a `NAME` folder, or one inside it."""
    if folder.name.startswith(DEMO_PREFIX):
        raise VeladaError("second_demo")
    root = in_time(lambda: _prepare(folder, second))
    _save(folder, _setting(folder)._replace(root=str(root)))


def stop(folder: Path) -> None:
    """The copies stay where they are."""
    _save(folder, _setting(folder)._replace(root=""))


def catch_up(folder: Path) -> Backup | None:
    """Copy what the second folder lacks, and return its latest backup. It takes as long as that disk does."""
    if not (root := chosen(folder)):
        return None
    with _copying[root]:
        try:
            latest = _copy_all(folder, root)
        except VeladaError as error:
            if root not in _failing:
                logging.getLogger(__name__).warning("No copy in the second folder: %s", error)
            _failing.add(root)
            raise
        _failing.discard(root)
        return latest


def is_failing(folder: Path) -> bool:
    """Whether this process's last attempt to copy failed."""
    return chosen(folder) in _failing


def copies(second: Path) -> list[Backup]:
    """Every computer's backups in a folder that was chosen on any of them, newest first."""
    with plain_errors(second):
        found = (backup.found_in(each) for each in _root(second).glob("*"))
        return list(merge(*found, key=lambda each: each.made, reverse=True))


def with_copies(folder: Path) -> list[Backup]:
    """All that a repair or a restore can use: this data folder's backups and their copies, then others'."""
    found, own = [], _own_name(folder)
    if root := chosen(folder):
        with suppress(VeladaError):
            found = in_time(lambda: copies(root))
    ours = (each for each in found if each.path.parent.name == own)
    merged = merge(backup.listing(folder), ours, key=lambda each: each.made, reverse=True)
    return [*merged, *(each for each in found if each.path.parent.name != own)]


def in_time(work: Callable[[], T], patience: float | None = None) -> T:
    """Refuses if the work takes too long, and lets it go on. A lost network disk can block for minutes."""
    outcome = Future[T]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()  # An executor's thread would hold up the exit.
    try:
        return outcome.result(patience or PATIENCE)
    except TimeoutError:
        raise VeladaError("second_slow") from None


def _prepare(folder: Path, second: Path) -> Path:
    with plain_errors(second):
        if not (second.is_absolute() and second.is_dir()):
            raise VeladaError("second_no_folder", path=second)
        if second.resolve().is_relative_to(folder.resolve()):
            raise VeladaError("second_is_the_first", path=second)
        (root := _root(second)).mkdir(exist_ok=True)
    return root


def _root(second: Path) -> Path:
    return next((each for each in (second, *second.parents) if each.name == NAME), second / NAME)


def _copy_all(folder: Path, root: Path) -> Backup | None:
    own, originals = root / _own_name(folder), backup.listing(folder)
    with plain_errors(root):
        # It is never made here: with its disk unplugged, the same path may lead to this computer's own disk.
        if not root.is_dir():
            raise VeladaError("second_missing", path=root)
        own.mkdir(exist_ok=True)
        for each in originals:
            _copy(each.path, own / each.path.name)
        # The copies are thinned by their own ages too, so losing the originals cannot empty this folder.
        names = {each.path.name for each in originals}
        for old in backup.surplus(backup.found_in(own)):
            if old.path.name not in names:
                with suppress(OSError):  # A sync program may be reading it.
                    old.path.unlink()
        recordings.mirror(folder, own)
    return next(iter(originals), None)


def _copy(original: Path, copy: Path) -> None:
    try:
        size = original.stat().st_size
    except FileNotFoundError:  # It has just been thinned out.
        return
    if not copy.exists() or copy.stat().st_size < size:
        with scratch.partial(copy.parent) as partial:  # Only a whole file gets a backup's name.
            scratch.publish(shutil.copyfile(original, partial), copy)


def _own_name(folder: Path) -> str:
    """A data folder that is copied, with its token, to another computer or path gets another name."""
    computer = re.sub(r"[^\w-]", "", platform.node().partition(".")[0])[:30]
    digest = crc32(f"{_setting(folder).token}{folder}".encode(errors="replace"))
    return f"{computer or 'computer'}-{digest:08x}"


def _setting(folder: Path) -> _Setting:
    try:
        return _Setting(*map(str, json.loads((folder / SETTING).read_bytes())))
    except (OSError, ValueError, TypeError):
        return _Setting("", secrets.token_hex(8))


def _save(folder: Path, setting: _Setting) -> None:
    with plain_errors(folder / SETTING), scratch.partial(folder) as partial:
        partial.write_text(json.dumps(setting), encoding="ascii")
        scratch.publish(partial, folder / SETTING)
