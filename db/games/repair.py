"""Mending what the doctor finds: from the backups, or from a game's steps. What is whole is left alone."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, select

from db.games import doctor, log
from db.games.results import table_key, write_results
from db.sqlite import backup, checksums, mending, salvage, soundness
from db.sqlite.checksums import KINDS, Group
from db.sqlite.connection import driver
from db.sqlite.store import Store, session_on
from db.sqlite.tables import GameRow
from engine.errors import VeladaError

_OF_A_GAME = [table for table, kind in KINDS.items() if kind == "game"]


@dataclass(frozen=True)
class Repaired:
    games: int  # that were damaged, and no longer are
    older: bool  # whether something went back to a backup that may lack later changes
    left: list[VeladaError]  # what no backup could mend


def repair(folder: Path, *, thorough: bool = False) -> Repaired:
    """Works on a database that no longer opens. What was there is kept in the backups first.

    When the checksums point to the damage, only those games are replayed, unless it is to be `thorough`.
    """
    store, rebuilt, older = _legible(folder)
    damaged = soundness.damage(store.path)
    older |= bool(
        mending.from_backups(folder, [each for each in damaged if each.table not in doctor.DERIVED])
    )
    # An imported game has no steps, so its results come from the backups too.
    if results := [each for each in damaged if each.table in doctor.DERIVED]:
        with store.read() as session:
            played = set(session.exec(select(GameRow.id).where(GameRow.origin != "imported")))
        older |= bool(mending.from_backups(folder, [each for each in results if each.owner not in played]))
    mended = {group.owner for group in damaged if KINDS.get(group.table) == "game"}
    only = mended if damaged and not (thorough or rebuilt) else None
    faults, unproven = doctor.examine(store, only)[1], {group.owner for group in soundness.damage(store.path)}
    if any(fault.key == "index_damaged" for fault in faults):
        _empty_the_index(store)
        faults = doctor.examine(store)[1]
    faulty = {str(fault.values["id"]) for fault in faults if "id" in fault.values}
    older |= _from_before_checksums(store, faulty - mended - unproven)
    for game_id in faulty:
        with suppress(VeladaError):  # The doctor says below what is left.
            _rebuild_results(store, game_id)
    left = doctor.examine(store, faulty)[1] if faults else []
    backup.afterwards(folder)
    with store.read() as session:
        mended = (mended | faulty) & set(session.exec(select(GameRow.id)))
    return Repaired(len(mended - {fault.values.get("id") for fault in left}), older, left)


def give_up(folder: Path) -> None:
    """Keep what no backup could mend as it is, and delete the games that cannot be read at all."""
    store = _legible(folder)[0]
    mending.accept(folder, soundness.damage(store.path))
    for fault in repair(folder, thorough=True).left:
        if fault.key == "game_damaged":
            log.erase(store, str(fault.values["id"]))
    backup.afterwards(folder)


def _legible(folder: Path) -> tuple[Store, bool, bool]:
    """The store, sound and backed up; whether its file had to be rebuilt; and whether that lost anything."""
    try:
        store = Store(folder)
        with soundness.snapshot(store.path) as private:
            legible = soundness.is_legible(private)
    except VeladaError as error:
        if error.key not in ("db_damaged", "db_foreign"):
            raise
        legible = False
    if legible:
        backup.automatic(folder, "repair")
        return store, False, False
    complete = salvage.rebuild(folder)
    return Store(folder), True, not complete


def _from_before_checksums(store: Store, games: set[str]) -> bool:
    """Damage that is older than the checksums matches them, so look for a backup in which the game adds up.

    Returns whether a game went back to one that may lack later changes.
    """
    faults, steps, older = {}, {}, False
    for game_id in games:
        with store.read() as session:
            if fault := doctor.fault_of(session, game_id, searchable=False):
                faults[game_id], steps[game_id] = fault.key, log.find(session, game_id).step
    for source in mending.backups(store.folder) if faults else ():
        for game_id in list(faults):
            with suppress(DBAPIError, sqlite3.Error), session_on(source) as session:
                if doctor.fault_of(session, game_id, searchable=False):
                    continue
                unreadable = faults.pop(game_id) == "game_damaged"
                if unreadable or log.find(session, game_id).step == steps[game_id]:
                    tables = _OF_A_GAME if unreadable else ["step"]
                    mending.copy_groups(source, store.folder, [Group(table, game_id) for table in tables])
                    older |= unreadable
        if not faults:
            break
    return older


def _rebuild_results(store: Store, game_id: str) -> None:
    with store.write() as session:
        game = log.find(session, game_id)
        results = doctor.results_of(session, game)
        game.table_key = table_key(seat.name for seat in doctor.seats_of(session, game))
        game.ended = True  # so that whatever is stored goes first
        write_results(session, game, results)
        _accept_results(session, game_id)


def _accept_results(session: Session, game_id: str) -> None:
    session.flush()
    for table in doctor.DERIVED:
        checksums.accept(driver(session.connection()), Group(table, game_id))


def _empty_the_index(store: Store) -> None:
    with store.write() as session:
        sql = driver(session.connection()).execute
        # A damaged index cannot be opened, not even to be dropped: take it out of the schema by hand.
        sql("PRAGMA writable_schema=ON")
        sql("DELETE FROM sqlite_master WHERE type = 'table' AND rootpage = 0")
        sql("PRAGMA writable_schema=RESET")
        for part in ("data", "idx", "content", "docsize", "config"):
            sql(f"DROP TABLE IF EXISTS story_index_{part}")
        sql("CREATE VIRTUAL TABLE story_index USING fts5(words)")
