"""Adding the games of the folders that were moved in beside the database. Nothing in it is overwritten."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from db.sqlite import backup, checksums, restore, schema, soundness
from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import BACKUPS, DATABASE, MERGED, hand_over, one_at_a_time, or_next_time, unmerged
from db.sqlite.tables import GameRow
from engine.errors import VeladaError
from engine.text import TITLE, name_key

# What the database has already, or has deleted, stays as the database has it.
_DROP_THE_KNOWN = (
    """DELETE FROM other.game WHERE id IN
    (SELECT id FROM main.game UNION SELECT subject FROM main.answer WHERE kind = 'deleted_game')""",
    "DELETE FROM other.level WHERE game_id IS NULL AND journey_id IN (SELECT id FROM main.journey)",
    "DELETE FROM other.deck WHERE id IN (SELECT id FROM main.deck)",
)
# Each file numbers its rows from 1.
_RENUMBERED = {
    "game.number": "number + :last",
    "level.place": "place + :last",
    "level.id": "NULL",
    "card.id": "NULL",
}


def merge_earlier(folder: Path) -> None:
    """Each of them keeps its own database and backups. One that is damaged waits until it is repaired."""
    if not unmerged(folder):
        return
    with or_next_time(folder), one_at_a_time(folder):
        for earlier in unmerged(folder):
            with or_next_time(earlier):
                if (earlier / DATABASE).exists() and schema.format_of(earlier / DATABASE):
                    _merge(earlier / DATABASE, folder)
                hand_over(earlier, folder, keep=(DATABASE, f"{DATABASE}-journal", BACKUPS))
                (earlier / MERGED).touch()


def _merge(database: Path, folder: Path) -> None:
    with restore.checked(database) as other:
        if soundness.damage(other):
            raise VeladaError("data_damaged", path=database)
        backup.automatic(folder, "import")
        with plain_errors(folder / DATABASE), closing(connect(folder / DATABASE)) as live:
            live.execute("ATTACH ? AS other", [str(other)])
            live.execute("BEGIN IMMEDIATE")
            for statement in _DROP_THE_KNOWN:
                live.execute(statement)
            _rename_namesakes(live)
            with checksums.carried_over(live):
                _insert_the_rest(live)
            live.execute("COMMIT")
    backup.afterwards(folder)


def _rename_namesakes(live: sqlite3.Connection) -> None:
    """A second deck or Journey called "Ours" becomes "Ours (2)"."""
    for table in ("deck", "journey"):
        here = {name_key(name) for (name,) in live.execute(f"SELECT name FROM main.{table}")}
        new = live.execute(
            f"SELECT id, name FROM other.{table} WHERE id NOT IN (SELECT id FROM main.{table})"
        ).fetchall()
        taken = here | {name_key(name) for _, name in new}
        for row, name in new:
            if name_key(name) in here:
                numbered = (f"{name[: TITLE - 5]} ({number})" for number in count(2))
                free = next(each for each in numbered if name_key(each) not in taken)
                taken.add(name_key(free))
                changes = "name = :name, name_key = :key" if table == "deck" else "name = :name"
                values = {"name": free, "key": name_key(free), "id": row}
                live.execute(f"UPDATE other.{table} SET {changes} WHERE id = :id", values)


def _insert_the_rest(live: sqlite3.Connection) -> None:
    last = {"last": live.execute("SELECT coalesce(max(number), 0) FROM main.game").fetchone()[0]}
    for table in GameRow.metadata.sorted_tables:
        if table.name != "checksum":
            columns = ", ".join(f"[{column.name}]" for column in table.c)
            values = ", ".join(_RENUMBERED.get(str(column), f"[{column.name}]") for column in table.c)
            rows = f"SELECT {values} FROM other.[{table.name}] ORDER BY rowid"
            live.execute(f"INSERT OR IGNORE INTO main.[{table.name}] ({columns}) {rows}", last)
    live.execute(
        """INSERT INTO main.story_index (rowid, words) SELECT rowid + :last, words FROM other.story_index
        WHERE rowid IN (SELECT number FROM other.game)""",
        last,
    )
