"""Putting damaged groups of rows right from the backups, and leaving every other row as it is."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from db.sqlite import checksums, restore, schema, second_folder
from db.sqlite.checksums import KINDS, TABLES, Group
from db.sqlite.connection import connect, plain_errors
from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

Row = tuple[Any, ...]  # its CRC, then its columns


def from_backups(folder: Path, groups: Sequence[Group]) -> set[Group]:
    """Mend those that can be. Returns the ones that went back to a backup which may lack later changes.

    A group's checksum says what it held, so rows that add up to it again are known to have lost nothing.
    """
    with plain_errors(folder / DATABASE), closing(_connect(folder / DATABASE)) as live:
        right = checksums.stored(live)
        found = {group: _rows(live, group) for group in groups if group.table in KINDS}
        # A checksum that is one bit from its rows' sum is itself what was damaged.
        exact = {group: rows for group, rows in found.items() if _one_bit_apart(right.get(group), _sum(rows))}
        older = {}
        for group, rows in _last_whole(folder, found.keys() - exact.keys()):
            mixes = (mix for mix in _mixes(group, found[group], rows) if _sum(mix) == right.get(group, 0))
            if (mix := next(mixes, None)) is not None:
                exact[group] = mix
            else:
                older[group] = rows
        with _transaction(live):
            if any(_rows(live, group) != rows for group, rows in found.items()):
                raise VeladaError("db_locked", path=folder / DATABASE)
            _drop_strays(live, set(groups) - exact.keys() - older.keys())
            _replace(live, exact, older)
    return set(older)


def copy_groups(source: sqlite3.Connection, folder: Path, groups: Iterable[Group]) -> None:
    """Take those groups from a backup, whatever the checksums say."""
    with plain_errors(folder / DATABASE), closing(_connect(folder / DATABASE)) as live, _transaction(live):
        _replace(live, {}, {group: _rows(source, group) for group in groups})


def accept(folder: Path, groups: Sequence[Group]) -> None:
    """Take damaged groups as they are. Rows whose game, Journey or deck is gone go too."""
    with plain_errors(folder / DATABASE), closing(_connect(folder / DATABASE)) as live, _transaction(live):
        for group in groups:
            _settle(live, group)
        for group in checksums.stored(live):
            if group.table in KINDS and _dangling(live, group):
                _settle(live, group)


def backups(folder: Path) -> Iterator[sqlite3.Connection]:
    """Each automatic backup that opens, newest first, in today's format. Each is closed before the next."""
    for each in second_folder.with_copies(folder):
        with suppress(VeladaError):
            if schema.format_of(each.path) == schema.FORMATS[-1]:
                with closing(_connect(each.path)) as source:
                    yield source
            else:
                with restore.checked(each.path) as staged, closing(_connect(staged)) as source:
                    yield source


def _connect(path: Path) -> sqlite3.Connection:
    connection = connect(path)
    connection.text_factory = lambda text: text.decode(errors="replace")
    connection.execute("PRAGMA foreign_keys=OFF")  # or replacing a game's row would delete its steps
    return connection


@contextmanager
def _transaction(live: sqlite3.Connection) -> Iterator[None]:
    live.execute("BEGIN IMMEDIATE")
    yield
    live.execute("DELETE FROM draft WHERE game_id NOT IN (SELECT id FROM game)")
    live.execute("COMMIT")


def _last_whole(folder: Path, groups: set[Group]) -> Iterator[tuple[Group, list[Row]]]:
    """Each group's rows in the newest backup that has its owner, and has the group whole."""
    for source in backups(folder) if groups else ():
        for group in sorted(groups):
            with suppress(sqlite3.DatabaseError):
                if checksums.holds_whole(source, group):
                    yield group, _rows(source, group)
                    groups.remove(group)
        if not groups:
            return


def _mixes(group: Group, live: list[Row], saved: list[Row]) -> Iterator[list[Row]]:
    """What the group may have held, since it may also have changed after the backup was made."""
    yield saved
    places = [place for place, column in enumerate(TABLES[group.table].c, 1) if column.primary_key]
    yield list({tuple(row[place] for place in places): row for row in (*live, *saved)}.values())
    gone, added = set(saved) - set(live), set(live) - set(saved)
    if len(gone) * len(added) <= 1000:
        for wrong in added:
            yield from ([right if row == wrong else row for row in live] for right in gone)
        yield from ([*live, right] for right in gone)
        yield from ([row for row in live if row != wrong] for wrong in added)


def _rows(connection: sqlite3.Connection, group: Group) -> list[Row]:
    columns = TABLES[group.table].c.keys()
    query = f"SELECT {checksums.crc_sql(columns)}, {_listed(columns)} FROM [{group.table}]"
    return connection.execute(f"{query} WHERE {_owned(group)} ORDER BY rowid", [group.owner]).fetchall()


def _replace(live: sqlite3.Connection, exact: dict[Group, list[Row]], older: dict[Group, list[Row]]) -> None:
    for group in exact | older:
        live.execute(f"DELETE FROM [{group.table}] WHERE {_owned(group)}", [group.owner])
    whole = [group for group, rows in (exact | older).items() if _insert(live, group, rows)]
    for group in whole:
        if group in older:
            _settle(live, group)
        else:
            checksums.accept(live, group)
    for game in (Group("game", group.owner) for group in older if group.table in ("game", "step")):
        if all(checksums.is_whole(live, game.owner, (table,)) for table in ("game", "step")):
            _settle(live, game)


def _insert(live: sqlite3.Connection, group: Group, rows: list[Row]) -> bool:
    """False if a row found no room, such as a deck whose name another has taken."""
    columns = TABLES[group.table].c.keys()
    insert = (
        f"INSERT OR IGNORE INTO [{group.table}] ({_listed(columns)}) VALUES ({','.join('?' * len(columns))})"
    )
    numbered = TABLES[group.table].autoincrement_column is not None  # A later row may have its number.
    fitted = [
        live.execute(insert, row[1:]).rowcount
        or (numbered and live.execute(insert, (None, *row[2:])).rowcount)
        for row in rows
    ]
    return all(fitted)


def _settle(live: sqlite3.Connection, group: Group) -> None:
    """Make a group agree with the rows around it, and give it its checksum."""
    if group.table not in KINDS:
        live.execute("DELETE FROM checksum WHERE name = ? AND owner = ?", group)
        return
    for change in _dangling(live, group):
        live.execute(change, [group.owner])
    if group.table == "game":
        steps = "SELECT count(*) FROM step WHERE game_id = game.id"
        live.execute(f"UPDATE game SET step = ({steps}) WHERE id = ?", [group.owner])
    checksums.accept(live, group)


def _dangling(live: sqlite3.Connection, group: Group) -> list[str]:
    """The statements that would deal with the group's references to rows that are not there."""
    changes, table = [], f"[{group.table}]"
    for key in TABLES[group.table].foreign_keys:
        where = f"WHERE {_owned(group)} AND {key.parent.name} NOT IN (SELECT id FROM {key.column.table.name})"
        if live.execute(f"SELECT 1 FROM {table} {where}", [group.owner]).fetchone():
            change = (
                f"UPDATE {table} SET {key.parent.name} = NULL"
                if key.parent.nullable
                else f"DELETE FROM {table}"
            )
            changes.append(f"{change} {where}")
    return changes


def _drop_strays(live: sqlite3.Connection, groups: set[Group]) -> None:
    """A row or a checksum whose key was damaged has an owner that nothing else has heard of."""
    if not groups:
        return
    mentions = Counter(group.owner for sums in (checksums.stored, checksums.computed) for group in sums(live))
    for group in groups:
        if group.table not in KINDS or (group.owner and mentions[group.owner] == 1):
            live.execute("DELETE FROM checksum WHERE name = ? AND owner = ?", group)
            if group.table in KINDS:
                live.execute(f"DELETE FROM [{group.table}] WHERE {_owned(group)}", [group.owner])


def _one_bit_apart(checksum: object, total: int) -> bool:
    return isinstance(checksum, int) and bool(total) and ((checksum ^ total) % 2**64).bit_count() == 1


def _sum(rows: list[Row]) -> int:
    return sum(row[0] for row in rows)


def _owned(group: Group) -> str:
    return f"{checksums.owner_sql(group.table)} = ?"


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f"[{column}]" for column in columns)
