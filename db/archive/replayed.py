"""The details of ended games that no result row holds, so each game is replayed for them."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from sqlmodel import col, select

from db.games import log
from db.games.espinas import ESPINAS
from db.games.game_type import GameType, S
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from db.sqlite.tables import GameRow
from engine.espinas.state import Thorn
from engine.spirit.facts import LogEntry
from engine.spirit.state import Exchange, Game


def regressions(store: Store) -> dict[tuple[str, str], dict[str, Any]]:
    """By game and Time: in which place that Time came up, and the Thorn that it cost."""
    return {
        (game_id, each.time): {"recall_order": number, "thorn": _name(each.thorn) if each.thorn else ""}
        for game_id, game in _ended(store, ESPINAS)
        for number, each in enumerate(game.regressions, 1)
    }


def readings(store: Store) -> list[dict[str, Any]]:
    """A row for each Medium who was at the table, in each Exchange that `rows.exchanges` has."""
    return [
        {"id": game_id, "exchange": number + 1, **row}
        for game_id, game in _ended(store, SPIRIT)
        for number, (played, logged) in enumerate(zip_longest(game.exchanges, game.log))
        if logged or number < len(game.past)
        for row in _mediums(game, number, played or Exchange(), logged or LogEntry())
    ]


def _name(thorn: Thorn) -> str:
    return (thorn.card and (thorn.card.title or thorn.card.text)) or thorn.note


def _mediums(game: Game, number: int, played: Exchange, logged: LogEntry) -> Iterator[dict[str, Any]]:
    read = dict(enumerate(logged.readings))
    for seat in game.mediums:
        if seat in game.holders(number) or read.get(seat):
            yield {
                "medium": game.players[seat],
                "reading": read.get(seat, ""),
                "requirement": played.requirements[seat].requirement if seat in played.requirements else "",
                "fulfilled": _fulfilled(played, seat) if seat in game.holders(number) else None,
            }


def _fulfilled(played: Exchange, seat: int) -> bool | None:
    """A count of hands says nothing of one Medium, unless all the hands or none went up."""
    if seat in played.decisions:
        return played.decisions[seat]
    if played.piles and bool(played.piles.fulfilled) != bool(played.piles.forgotten):
        return bool(played.piles.fulfilled)
    return None


def _ended(store: Store, game_type: GameType[S]) -> Iterator[tuple[str, S]]:
    """Oldest first. An imported game has no steps to replay."""
    games = select(GameRow).where(GameRow.ended, GameRow.kind == game_type.name, GameRow.origin != "imported")
    with store.snapshot() as session:
        for game in session.exec(games.order_by(col(GameRow.day), col(GameRow.number))).all():
            yield game.id, log.read(session, game_type, game).state
