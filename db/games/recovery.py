"""Telling damage from our own mistakes, and choosing the backup to go back to."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from db.sqlite import backup
from db.sqlite.backup import Backup
from db.sqlite.folder import DATABASE, data_folder
from db.sqlite.restore import checked
from db.sqlite.store import Store
from engine.errors import VeladaError

# The refusals that a backup can put right. A foreign file is ours with a damaged header, as often as not.
DAMAGE = ("db_damaged", "db_missing", "db_foreign", "game_damaged", "results_differ", "faults_found")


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
    """The newest backup whose games all replay, or failing that the newest that opens."""
    opens = None
    for candidate in backup.listing(folder):
        try:
            status = candidate.path.stat()
            if _is_faultless(candidate.path, status.st_mtime_ns, status.st_size):
                return candidate
            opens = opens or candidate
        except (VeladaError, OSError):
            continue
    return opens


@lru_cache(maxsize=64)
def _is_faultless(path: Path, *_changed: int) -> bool:
    """Remembered, since a page asks at each tap and replaying years of games takes seconds."""
    with checked(path) as staged:
        return not _is_damaged(staged.parent)


def _is_damaged(folder: Path) -> bool:
    from db.games.doctor import examine  # late: it brings both games' rules, which Home does not wait for

    try:
        return (folder / DATABASE).exists() and bool(examine(Store(folder))[1])
    except VeladaError as error:
        return error.key in DAMAGE
