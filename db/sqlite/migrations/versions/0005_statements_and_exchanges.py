"""Results for each statement and each Exchange, and more of each Character, filled in from the steps."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Facts = list[tuple[str, dict[str, Any]]]
_DETAILS = ("location", "protagonist", "event")


def upgrade() -> None:
    for name in ("ability_used", "went_home"):
        op.add_column("character", sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))
    op.create_index("ix_scene_recall", "scene", ["game_id", "recaller", "narrator", "resolved", "time"])
    statement = op.create_table(
        "statement",
        _game(),
        sa.Column("time", sa.String(), primary_key=True),
        sa.Column("attempt", sa.Integer(), primary_key=True),
        *(sa.Column(f"{detail}_right", sa.Boolean()) for detail in _DETAILS),
        sa.Column("protagonist", sa.Integer(), nullable=False),
        sa.Column("location", sa.String(), nullable=False),
        sa.Column("event", sa.String(), nullable=False),
    )
    exchange = op.create_table(
        "exchange",
        _game(),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("medium", sa.Integer()),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("fulfilled", sa.Integer()),
        sa.Column("forgotten", sa.Integer()),
        sa.Column("question", sa.String(), nullable=False),
        sa.Column("answer", sa.String(), nullable=False),
    )
    sql = op.get_bind().exec_driver_sql
    statements, exchanges, abilities = [], [], []
    for game, kind in sql("SELECT id, kind FROM game WHERE ended AND origin != 'imported'").all():
        with suppress(ValueError, LookupError, TypeError):  # one damaged game must not shut out the others
            facts = _standing(game)
            if kind == "espinas":
                statements += [{"game_id": game, **row} for row in _statements(facts)]
                abilities += [(game, fields["seat"]) for name, fields in facts if name == "AbilityUsed"]
            else:
                exchanges += [{"game_id": game, **row} for row in _exchanges(facts)]
    op.bulk_insert(statement, statements)
    op.bulk_insert(exchange, exchanges)
    if abilities:
        sql("UPDATE character SET ability_used = 1 WHERE game_id = ? AND seat = ?", abilities)


def _game() -> sa.Column[str]:
    return sa.Column("game_id", sa.String(), sa.ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)


def _standing(game: str) -> Facts:
    done: list[bytes] = []
    undone: list[bytes] = []
    steps = "SELECT CAST(move AS BLOB), CAST(facts AS BLOB) FROM step WHERE game_id = ? ORDER BY number"
    for move, facts in op.get_bind().exec_driver_sql(steps, (game,)).all():
        if move == b"undo":
            undone.append(done.pop())
        else:
            done.append(undone.pop() if move == b"redo" else facts)
    return [(name, fields) for step in done for name, fields in json.loads(step)]


def _statements(facts: Facts) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    time, attempt = "", 0
    for name, fields in facts:
        if name == "TimeDrawn":
            time, attempt = fields["time"], 0
        elif name == "Stated":
            attempt += 1
            said = {detail: fields["statement"][detail] for detail in _DETAILS}
            rows.append({"time": time, "attempt": attempt, **said, **{f"{d}_right": None for d in _DETAILS}})
        elif name == "Judged" and fields["detail"] in _DETAILS:
            rows[-1][f"{fields['detail']}_right"] = fields["right"]
    return rows


def _exchanges(facts: Facts) -> Iterator[dict[str, Any]]:
    blank = {"medium": None, "refused": False, "fulfilled": None, "forgotten": None}
    past, current, log = [], dict[str, Any](), []
    for name, fields in facts:
        if name == "FloorGiven":
            current["medium"] = fields["medium"]
        elif name == "QuestionRefused":
            current["refused"] = True
        elif name == "ExchangeEnded":
            past.append(current | (fields["piles"] or {}))
            current = {}
        elif name == "SeanceLogged":
            log = fields["entries"]
    for number, (played, logged) in enumerate(zip_longest(past, log, fillvalue=dict[str, Any]()), 1):
        asked = {} if logged.get("medium") is None else {"medium": logged["medium"]}
        words = {name: logged.get(name, "") for name in ("question", "answer")}
        yield {"number": number, **blank, **played, **asked, **words}
