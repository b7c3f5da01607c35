"""The ended games in detail, as plain rows, oldest first. Each has its play's `id` and `date`."""

from typing import Any

from sqlalchemy import Boolean, Date, text

from db.sqlite.store import Store

LONGEST_PAUSE = 120  # minutes between two steps; after a longer one the table had got up


def scenes(store: Store) -> list[dict[str, Any]]:
    return _rows(
        store,
        "scene",
        f"""it.time, {_player("it.narrator")} AS narrator, {_character("it.narrator")} AS character,
        it.location, it.event, it.key_terms, it.secondary_terms, it.hands, it.note,
        {_player("it.recaller")} AS recaller, it.resolved, it.attempts""",
        "it.time",
        flags=("resolved",),
    )


def statements(store: Store) -> list[dict[str, Any]]:
    """`protagonist` is the player whose Character was named. A detail that was never judged is None."""
    recaller = "(SELECT recaller FROM scene WHERE game_id = it.game_id AND time = it.time)"
    return _rows(
        store,
        "statement",
        f"""it.time, it.attempt, {_player(recaller)} AS recaller, it.location,
        {_player("it.protagonist")} AS protagonist, it.event, it.location_right, it.protagonist_right,
        it.event_right""",
        "it.time, it.attempt",
        flags=("location_right", "protagonist_right", "event_right"),
    )


def characters(store: Store) -> list[dict[str, Any]]:
    """With the Scenes that each told, had to recall, and resolved."""
    theirs = "SELECT count(*) FROM scene WHERE game_id = it.game_id AND"
    return _rows(
        store,
        "character",
        f"""it.seat, {_player("it.seat")} AS player, it.name AS character, it.died, it.went_home,
        it.ability_used, ({theirs} narrator = it.seat) AS told,
        ({theirs} recaller = it.seat) AS regressions,
        ({theirs} recaller = it.seat AND resolved) AS resolved""",
        "it.seat",
        flags=("died", "went_home", "ability_used"),
    )


def exchanges(store: Store) -> list[dict[str, Any]]:
    spirit = "(SELECT spirit FROM result WHERE game_id = it.game_id)"
    return _rows(
        store,
        "exchange",
        f"""it.number AS exchange, {_player(spirit)} AS spirit, {_player("it.medium")} AS medium, it.question,
        it.answer, it.refused, it.fulfilled, it.forgotten""",
        "it.number",
        flags=("refused",),
    )


def names(store: Store) -> dict[str, dict[str, Any]]:
    """Each game's `title` and `ghost`, by its id."""
    return {row["id"]: row for row in _rows(store, "result", "it.title, it.ghost", "it.game_id", flags=())}


def durations(store: Store) -> dict[str, float]:
    """Minutes from the opening to the ending, by game. Only for those played in Velada."""
    # The steps' own times, and no replay. JSON escapes the quotes of whatever was typed.
    ending = " OR ".join(f"""instr(facts, '["{fact}",{{')""" for fact in ("Ended", "Revealed", "Abandoned"))
    query = f"""
        WITH played AS MATERIALIZED (
            SELECT id, (
                SELECT max(number) FROM step
                WHERE game_id = game.id AND move NOT GLOB 'correct*' AND ({ending})
            ) AS last FROM game WHERE ended AND origin = 'played'
        ), timed AS (
            SELECT id,
                strftime('%s', at) - lag(strftime('%s', at)) OVER (PARTITION BY id ORDER BY number) AS gap
            FROM played JOIN step ON game_id = id AND number <= last
        )
        SELECT id, total(iif(gap BETWEEN 0 AND {60 * LONGEST_PAUSE}, gap, 0)) / 60 AS minutes
        FROM timed GROUP BY id"""
    with store.snapshot() as session:
        return {row.id: row.minutes for row in session.connection().exec_driver_sql(query)}


def _player(seat: str) -> str:
    return f"(SELECT name FROM seat WHERE game_id = it.game_id AND seat = {seat})"


def _character(seat: str) -> str:
    return f"(SELECT name FROM character WHERE game_id = it.game_id AND seat = {seat})"


def _rows(store: Store, table: str, columns: str, order: str, flags: tuple[str, ...]) -> list[dict[str, Any]]:
    query = text(
        f"""SELECT game.id, game.day AS date, {columns} FROM {table} AS it JOIN game ON game.id = it.game_id
        ORDER BY game.day, game.number, {order}"""
    ).columns(date=Date, **dict.fromkeys(flags, Boolean))
    with store.snapshot() as session:
        return [dict(row) for row in session.connection().execute(query).mappings()]
