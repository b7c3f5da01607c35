"""Which format a file is in, and bringing it up to date."""

import re
from contextlib import closing
from pathlib import Path

from db.sqlite import checksums
from db.sqlite.connection import connect, driver, engine_for, plain_errors, writing
from engine.errors import VeladaError

APPLICATION_ID = int.from_bytes(b"Vela")
MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the file names, because importing Alembic would slow every start.
FORMATS = sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def format_of(path: Path) -> str | None:
    """The format of a sound Velada database, or None for an empty file. Refuses anything else, untouched."""
    with plain_errors(path), closing(connect(path)) as connection:
        if not connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            return None
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise VeladaError("db_foreign", path=path)
        found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        version = str(found[0]) if found else ""
        if re.fullmatch("[0-9]{4}", version) and version > FORMATS[-1]:
            # The number is also in an index, which one damaged digit would contradict.
            meant = connection.execute("PRAGMA integrity_check(alembic_version)").fetchone()[0] == "ok"
            raise VeladaError("db_newer" if meant else "db_damaged", path=path)
        if version not in FORMATS or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise VeladaError("db_damaged", path=path)
        return version


def migrate(path: Path) -> None:
    """All pending migrations in one transaction, so that a failure leaves the file as it was."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with plain_errors(path), writing(engine_for(path)).begin() as connection:
        config.attributes["connection"] = connection
        with checksums.carried_over(driver(connection)):
            command.upgrade(config, "head")
        connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
