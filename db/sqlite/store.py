"""An open data folder, and its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlmodel import Session

from db.sqlite import backup, schema
from db.sqlite.connection import engine_for, plain_errors, writing
from db.sqlite.folder import BACKUPS, DATABASE, data_folder
from engine.errors import VeladaError


class Store:
    """Opening creates or migrates the database. A damaged, foreign or newer one is refused, untouched."""

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = data_folder(folder)
        self.path = self.folder / DATABASE
        with plain_errors(self.path):
            self.folder.mkdir(parents=True, exist_ok=True)
            fresh = not self.path.exists()
            if fresh:
                self.path.touch()
        found = schema.format_of(self.path)
        if found is None and not fresh and any((self.folder / BACKUPS).glob("*")):
            raise VeladaError("db_damaged", path=self.path)  # it held games once
        if found != schema.FORMATS[-1]:
            if found:
                backup.automatic(self.folder, "migration")
            schema.migrate(self.path)
        self._reader = engine_for(self.path)
        self._writer = writing(self._reader)

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One consistent look. Keep it short: a writer waits for it."""
        with plain_errors(self.path), Session(self._reader) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All or nothing, and on disk once the block ends."""
        with (
            plain_errors(self.path),
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session
