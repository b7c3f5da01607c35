"""The history as DataFrames. Their columns and types are public, and the same when they are empty."""

from typing import Any

import pandas as pd

from db.archive import plays, replayed, rows
from db.games import journeys
from db.sqlite.store import Store

TEXT, COUNT, FLAG, DAY = "string", "Int64", "boolean", "datetime64[ns]"

PLAYS = {
    "id": TEXT, "date": DAY, "game": TEXT, "mode": TEXT, "starter": FLAG, "players": "object", "result": TEXT,
    "score": COUNT, "resolved": COUNT, "thorns": COUNT, "dead": COUNT, "journey": TEXT, "fulfilled": COUNT,
    "forgotten": COUNT, "bonus": COUNT, "listening": COUNT, "level": COUNT, "right_card": FLAG, "fate": TEXT,
    "notes": TEXT, "duration": "timedelta64[ns]", "title": TEXT, "ghost": TEXT,
}  # fmt: skip
SCENES = {
    "id": TEXT, "date": DAY, "time": TEXT, "narrator": TEXT, "character": TEXT, "location": TEXT,
    "event": TEXT, "key_terms": TEXT, "secondary_terms": TEXT, "hands": COUNT, "note": TEXT, "recaller": TEXT,
    "resolved": FLAG, "attempts": COUNT, "recall_order": COUNT, "thorn": TEXT,
}  # fmt: skip
STATEMENTS = {
    "id": TEXT, "date": DAY, "time": TEXT, "attempt": COUNT, "recaller": TEXT, "location": TEXT,
    "protagonist": TEXT, "event": TEXT, "location_right": FLAG, "protagonist_right": FLAG,
    "event_right": FLAG,
}  # fmt: skip
CHARACTERS = {
    "id": TEXT, "date": DAY, "seat": COUNT, "player": TEXT, "character": TEXT, "died": FLAG,
    "went_home": FLAG, "ability_used": FLAG, "told": COUNT, "regressions": COUNT, "resolved": COUNT,
}  # fmt: skip
EXCHANGES = {
    "id": TEXT, "date": DAY, "exchange": COUNT, "spirit": TEXT, "medium": TEXT, "question": TEXT,
    "answer": TEXT, "refused": FLAG, "fulfilled": COUNT, "forgotten": COUNT,
}  # fmt: skip
READINGS = {
    "id": TEXT, "exchange": COUNT, "medium": TEXT, "reading": TEXT, "requirement": TEXT, "fulfilled": FLAG,
}  # fmt: skip
JOURNEYS = {
    "journey": TEXT, "date": DAY, "built_in": FLAG, "finished": FLAG, "games": COUNT, "level": COUNT,
    "pile": COUNT, "bonus": COUNT, "beyond": COUNT, "limbo": COUNT,
}  # fmt: skip


def of_plays(store: Store) -> pd.DataFrame:
    lasted = {
        game: pd.Timedelta(seconds=round(60 * minutes)) for game, minutes in rows.durations(store).items()
    }
    names = rows.names(store)
    found = [
        names.get(play.id, {}) | vars(play) | {"duration": lasted.get(play.id)} for play in plays.plays(store)
    ]
    return _frame(found, PLAYS)


def of_scenes(store: Store) -> pd.DataFrame:
    drawn = replayed.regressions(store)
    return _frame([row | drawn.get((row["id"], row["time"]), {}) for row in rows.scenes(store)], SCENES)


def of_statements(store: Store) -> pd.DataFrame:
    return _frame(rows.statements(store), STATEMENTS)


def of_characters(store: Store) -> pd.DataFrame:
    return _frame(rows.characters(store), CHARACTERS)


def of_exchanges(store: Store) -> pd.DataFrame:
    return _frame(rows.exchanges(store), EXCHANGES)


def of_readings(store: Store) -> pd.DataFrame:
    return _frame(replayed.readings(store), READINGS)


def of_journeys(store: Store) -> pd.DataFrame:
    campaigns = sorted(
        (journeys.load(store, each.id) for each in journeys.listing(store)), key=lambda c: c.day
    )
    found = [
        vars(each)
        | vars(each.journey.standing)
        | {"journey": each.name, "date": each.day, "games": len(each.journey.stages)}
        for each in campaigns
    ]
    return _frame(found, JOURNEYS)


def _frame(found: list[dict[str, Any]], types: dict[str, str]) -> pd.DataFrame:
    def column(name: str) -> "pd.Series[Any]":
        return pd.Series([None if row.get(name, "") == "" else row[name] for row in found], dtype=types[name])

    return pd.DataFrame({name: column(name) for name in types})
