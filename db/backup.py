"""Copies of the whole database."""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from db.connection import connect, plain_errors
from db.folder import BACKUPS, DATABASE

KEPT = 10


def automatic(folder: Path, occasion: str) -> Path:
    """Copy the folder's database into its backups, and keep the latest few for this occasion."""
    target = folder / BACKUPS / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{occasion}.db"
    partial = target.with_suffix(".part")
    with plain_errors(target):
        target.parent.mkdir(exist_ok=True)
        partial.touch()
        with closing(connect(folder / DATABASE)) as source, closing(connect(partial)) as copy:
            source.backup(copy)
        partial.replace(target)
        for old in sorted(target.parent.glob(f"*-{occasion}.db"))[:-KEPT]:
            old.unlink()
    return target
