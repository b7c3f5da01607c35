"""A step names its author. Every played game's level is a step, and every id made from content a sighting."""

import json
import re
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Step = tuple[str, str]  # a move's name, and its facts as JSON


def upgrade() -> None:
    op.add_column("step", sa.Column("author", sa.Integer()))
    _add_level_steps()
    _add_sightings()


def _add_level_steps() -> None:
    """Before format 0004, a level was only a row, which its game's steps did not mention."""
    levels = """SELECT game_id, chapter, ghosts, experience, helpers
        FROM level JOIN game ON game.id = game_id WHERE origin != 'imported' ORDER BY level.id"""
    for game, *values in op.get_bind().exec_driver_sql(levels).all():
        level = dict(zip(("chapter", "ghosts", "experience", "helpers"), values, strict=True))
        with suppress(ValueError, LookupError, TypeError):  # one damaged game must not shut out the others
            done, undone = _standing(game)
            if not _has_level(done):
                facts = json.dumps([["LevelDrawn", level]], ensure_ascii=False, separators=(",", ":"))
                # A new step empties Redo, so the undone steps are made and undone again after it.
                _append(game, [("record_level", facts), *reversed(undone), *[("undo", "[]")] * len(undone)])


def _standing(game: str) -> tuple[list[Step], list[Step]]:
    """The steps that stand, and those that Redo could bring back, the next one last."""
    done: list[Step] = []
    undone: list[Step] = []
    steps = "SELECT CAST(move AS BLOB), CAST(facts AS BLOB) FROM step WHERE game_id = ? ORDER BY number"
    for move, facts in op.get_bind().exec_driver_sql(steps, (game,)).all():
        if move == b"undo":
            undone.append(done.pop())
        elif move == b"redo":
            done.append(undone.pop())
        else:
            done.append((move.decode(), facts.decode()))
            undone.clear()
    return done, undone


def _has_level(done: list[Step]) -> bool:
    names = [name for _, facts in done for name, _ in json.loads(facts)]
    return [name for name in names if name in ("LevelDrawn", "LevelPutBack")][-1:] == ["LevelDrawn"]


def _append(game: str, steps: list[Step]) -> None:
    """The new steps take the time of the last one, so that the game lasts no longer than it did."""
    sql = op.get_bind().exec_driver_sql
    insert = """INSERT INTO step (game_id, number, move, facts, at)
        SELECT game_id, number + 1, ?, ?, at FROM step WHERE game_id = ? ORDER BY number DESC LIMIT 1"""
    sql(insert, [(move, facts, game) for move, facts in steps])
    sql("UPDATE game SET step = step + ? WHERE id = ?", (len(steps), game))


def _add_sightings() -> None:
    """Before format 0003, only a game's id told which row of a sheet it came from."""
    sql = op.get_bind().exec_driver_sql
    insert = """INSERT INTO sighting (game_id, source, label, digest, settled) VALUES (?, 'sheet', '', ?, 1)
        ON CONFLICT (game_id, source, label, digest) DO UPDATE SET settled = 1"""
    ids = sql("SELECT id FROM game WHERE id GLOB 'row-*'").scalars()
    if rows := [(id, found[1]) for id in ids if (found := re.fullmatch(r"row-([0-9a-f]{16})-\d+", id))]:
        sql(insert, rows)
