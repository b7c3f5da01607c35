"""What one player has done, over the games that were won or lost."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlmodel import Session, col, select

from db.archive import history
from db.archive.history import Page
from db.archive.stats import Rate
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, SeatRow
from engine.errors import VeladaError
from engine.text import name_key

# Their seat in each game that counts.
_THEIRS = "FROM seat AS own JOIN result USING (game_id)"
_COUNTED = "WHERE own.name_key = :key AND result.result != 'abandoned'"


@dataclass(frozen=True)
class Career:
    name: str
    since: date | None  # their first game
    nights: Rate  # of Espinas, won
    survivals: Rate  # of the nights played in Velada, which they stayed to the end of
    told: int  # Scenes
    recalled: Rate  # the Scenes that they resolved, of those that fell to them
    remembers: list[Rate]  # the same, by who had told them
    remembered_by: list[Rate]  # their own Scenes, by who had to recall them
    seances: Rate  # won
    as_spirit: Rate  # won


def career(store: Store, name: str) -> Career:
    key = name_key(name)
    with store.read() as session:
        spelling, nights, won, seances, heard, spirit, understood, lived, stayed, since = _all(
            session,
            key,
            f"""SELECT (SELECT min(name) FROM seat WHERE name_key = :key),
            total(kind = 'espinas'), total(kind = 'espinas' AND result = 'won'),
            total(kind = 'spirit'), total(kind = 'spirit' AND result = 'won'),
            total(spirit = own.seat), total(spirit = own.seat AND result = 'won'),
            total(NOT died AND NOT went_home), total(NOT went_home), min(day)
            {_THEIRS} JOIN game ON game.id = own.game_id
            LEFT JOIN character USING (game_id, seat) {_COUNTED}""",
        )[0]
        if spelling is None:
            raise VeladaError("no_such_player", name=name[:40])
        remembers = _scenes(session, key, "recaller", "narrator")
        remembered_by = _scenes(session, key, "narrator", "recaller")
    return Career(
        spelling,
        date.fromisoformat(since) if since else None,
        Rate("", int(won), int(nights)),
        Rate("", int(lived), int(stayed)),
        sum(rate.of for rate in remembered_by),
        Rate("", sum(rate.hits for rate in remembers), sum(rate.of for rate in remembers)),
        remembers,
        [rate for rate in remembered_by if rate.label],
        Rate("", int(heard), int(seances)),
        Rate("", int(understood), int(spirit)),
    )


def games(store: Store, name: str, page: int = 1) -> Page:
    theirs = select(SeatRow.game_id).where(SeatRow.name_key == name_key(name))
    with store.read() as session:
        return history.newest(session, [col(GameRow.id).in_(theirs)], None, page)


def _scenes(session: Session, key: str, role: str, other: str) -> list[Rate]:
    """Those in which they had this role, by who had the other. A Scene that never came up has no label."""
    counted = _all(
        session,
        key,
        f"""SELECT min(other.name), total(scene.resolved), count(*) {_THEIRS}
        JOIN scene ON scene.game_id = own.game_id AND scene.{role} = own.seat
        LEFT JOIN seat AS other ON other.game_id = own.game_id AND other.seat = scene.{other}
        {_COUNTED} GROUP BY other.name_key""",
    )
    return [Rate(name or "", int(resolved), scenes) for name, resolved, scenes in counted]


def _all(session: Session, key: str, query: str) -> list[Any]:
    return list(session.connection().exec_driver_sql(query, {"key": key}))
