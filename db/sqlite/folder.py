"""Where the data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "velada.db"
BACKUPS = "backups"


def data_folder(folder: str | Path | None = None) -> Path:
    chosen = folder or os.environ.get("VELADA_DATA") or user_data_path("velada", appauthor=False)
    return Path(chosen).expanduser().resolve()


def has_backups(folder: Path) -> bool:
    return any((folder / BACKUPS).glob("*.db"))
