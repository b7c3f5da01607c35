"""The group's habits, such as typing cards in full. Each is an empty file, and losing one loses no data."""

from contextlib import suppress
from pathlib import Path


def get(folder: Path, name: str) -> bool:
    return (folder / f"{name}.preference").exists()


def put(folder: Path, name: str, on: bool) -> None:
    with suppress(OSError):  # A habit is not worth refusing a move for.
        if on:
            (folder / f"{name}.preference").touch()
        else:
            (folder / f"{name}.preference").unlink(missing_ok=True)
