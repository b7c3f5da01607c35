"""An open data folder, and its transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import StaticPool, create_engine
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from db.sqlite import backup, merging, recordings, schema, scratch, soundness
from db.sqlite.connection import engine_for, plain_errors, with_checksums, writing
from db.sqlite.folder import BACKUPS, DATABASE, data_folder, has_backups
from engine.errors import VeladaError

_SUSPICION = 5  # seconds; after them, a table with no good backup can go on with whatever is whole


def session_on(connection: sqlite3.Connection) -> Session:
    return Session(create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool))


class Store:
    """Opening creates or migrates the database. A damaged, foreign or newer one is refused, untouched.

    One that is missing beside its backups is begun again only if `afresh`.
    """

    def __init__(self, folder: str | Path | None = None, *, afresh: bool = False) -> None:
        self.folder = data_folder(folder)
        self.path = self.folder / DATABASE
        with plain_errors(self.path):
            self.folder.mkdir(parents=True, exist_ok=True)
            fresh = not self.path.exists()
            if fresh and not afresh and has_backups(self.folder):
                raise VeladaError("db_missing", path=self.path)
            if fresh:
                self.path.touch()
            for place in (self.folder, self.folder / BACKUPS):
                scratch.sweep(place)
        found = schema.format_of(self.path)
        if found is None and not fresh and has_backups(self.folder):
            raise VeladaError("db_damaged", path=self.path)  # it held games once
        if found != schema.FORMATS[-1]:
            self._migrate(found)
        recordings.unpack(self.path, self.folder)  # in case a backup was copied into place by hand
        merging.merge_earlier(self.folder)
        self._reader = engine_for(self.path)
        self._writer = with_checksums(writing(self._reader))
        self._suspect_until = 0.0
        self._verified = False

    @contextmanager
    def read(self) -> Iterator[Session]:
        """One consistent look. Keep it short: a writer waits for it."""
        with self._watching(), Session(self._reader) as session:
            yield session

    @contextmanager
    def snapshot(self) -> Iterator[Session]:
        """As `read`, on a private copy, for a look that takes long."""
        with self._watching(), soundness.snapshot(self.path) as private, session_on(private) as session:
            yield session

    def verified(self) -> "Store":
        """This store, for a script that reads results or cards. Refuses if any of them is damaged.

        Steps are passed over, since a game's are checked whenever it is loaded.
        """
        if not self._verified and soundness.damage(self.path, skip=["step"]):
            raise VeladaError("data_damaged", path=self.path)
        self._verified = True
        return self

    @contextmanager
    def write(self) -> Iterator[Session]:
        """All or nothing, and on disk once the block ends."""
        with self._watching(), Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def _migrate(self, found: str | None) -> None:
        if found:
            backup.automatic(self.folder, "migration")
        try:
            schema.migrate(self.path)
        except (DBAPIError, sqlite3.Error) as error:  # the file is not in the format that it states
            raise VeladaError("db_damaged", path=self.path) from error

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """Damage that one tap meets is said by whatever comes next, so the page can offer a backup."""
        if time.monotonic() < self._suspect_until:
            self._refuse_if_damaged()
        try:
            try:
                with plain_errors(self.path):
                    yield
            except Exception as error:
                if not isinstance(error, VeladaError):  # a damaged value can raise anything
                    self._refuse_if_damaged()
                raise
        except VeladaError as error:
            if error.key == "db_damaged":
                self._suspect_until = time.monotonic() + _SUSPICION
            raise

    def _refuse_if_damaged(self) -> None:
        with soundness.snapshot(self.path) as private:
            if not soundness.is_legible(private):
                raise VeladaError("db_damaged", path=self.path)
