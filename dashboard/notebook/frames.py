"""Plays and Scenes as DataFrames. Their columns and types are public, and the same when they are empty."""

from typing import Any

import pandas as pd

from db.archive import plays, rows
from db.sqlite.store import Store

TEXT, COUNT, FLAG, DAY = "string", "Int64", "boolean", "datetime64[ns]"

PLAYS = {
    "id": TEXT, "date": DAY, "game": TEXT, "mode": TEXT, "starter": FLAG, "players": "object", "result": TEXT,
    "score": COUNT, "resolved": COUNT, "thorns": COUNT, "dead": COUNT, "journey": TEXT, "fulfilled": COUNT,
    "forgotten": COUNT, "bonus": COUNT, "listening": COUNT, "level": COUNT, "right_card": FLAG, "fate": TEXT,
    "notes": TEXT,
}  # fmt: skip
SCENES = {
    "id": TEXT, "date": DAY, "time": TEXT, "narrator": TEXT, "character": TEXT, "location": TEXT,
    "event": TEXT, "key_terms": TEXT, "secondary_terms": TEXT, "hands": COUNT, "note": TEXT, "recaller": TEXT,
    "resolved": FLAG, "attempts": COUNT,
}  # fmt: skip


def of_plays(store: Store) -> pd.DataFrame:
    return _frame([vars(play) for play in plays.plays(store)], PLAYS)


def of_scenes(store: Store) -> pd.DataFrame:
    return _frame(rows.scenes(store), SCENES)


def _frame(found: list[dict[str, Any]], types: dict[str, str]) -> pd.DataFrame:
    def column(name: str) -> "pd.Series[Any]":
        return pd.Series([None if row[name] == "" else row[name] for row in found], dtype=types[name])

    return pd.DataFrame({name: column(name) for name in types})
