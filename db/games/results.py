"""The rows that make a game appear in the history: its seats, and its results once it has ended."""

import json
from collections.abc import Iterable, Sequence

from sqlalchemy import text
from sqlmodel import Session, col, delete

from db.games.game_type import Results
from db.sqlite.tables import RESULT_TABLES, GameRow, SeatRow
from engine.text import fold, name_key


def table_key(players: Iterable[str]) -> str:
    return json.dumps(sorted(name_key(player) for player in players), ensure_ascii=False)


def add_game(session: Session, game: GameRow, players: Sequence[str]) -> None:
    game.table_key = table_key(players)
    if game.journey_id:  # SQLite would use a deleted game's number again, though its level still stands there
        numbers = "SELECT max(number) AS n FROM game UNION ALL SELECT max(place) FROM level"
        game.number = session.connection().execute(text(f"SELECT max(n) + 1 FROM ({numbers})")).scalar()
    session.add(game)
    session.flush()
    for seat, name in enumerate(players):
        session.add(SeatRow(game_id=game.id, seat=seat, name=name, name_key=name_key(name)))


def keep_out_of_imports(session: Session, game_id: str) -> None:
    """Remember what files know a game by, before it is deleted."""
    marks = """INSERT INTO answer (scope, kind, subject, answer) SELECT '', 'deleted_game', mark, '' FROM (
        SELECT lower(:id) AS mark UNION SELECT lower(label) FROM sighting WHERE game_id = :id
        UNION SELECT digest FROM sighting WHERE game_id = :id
    ) WHERE mark != '' ON CONFLICT DO NOTHING"""
    session.connection().execute(text(marks), {"id": game_id})


def search_text(results: Results) -> str:
    return fold(" ".join((results.result.title, results.result.notes, *results.words)))


def write_results(session: Session, game: GameRow, results: Results | None) -> None:
    """Replace the game's results. None takes it out of the history again."""
    index = {"number": game.number}
    if game.ended:
        for table in RESULT_TABLES:
            session.exec(delete(table).where(col(table.game_id) == game.id))
        session.connection().execute(text("DELETE FROM story_index WHERE rowid = :number"), index)
    game.ended = results is not None
    if results:
        for row in (results.result, *results.details):
            row.game_id = game.id
            session.add(row)
        insert = text("INSERT INTO story_index (rowid, words) VALUES (:number, :words)")
        session.connection().execute(insert, {**index, "words": search_text(results)})
