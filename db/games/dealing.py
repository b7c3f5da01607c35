"""What a group has seen lately, so that a deal can avoid it."""

from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import col, select

from db.games import log
from db.games.espinas import ESPINAS
from db.games.results import table_key
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, SeatRow
from engine.errors import VeladaError
from engine.espinas.setup import seen
from engine.text import name_key

GAMES = 2


def recent_cards(store: Store, players: Sequence[str]) -> list[set[str]]:
    """Those of this group's last games, then of the last in which any of them sat."""
    games = select(GameRow.id).where(GameRow.kind == ESPINAS.name, GameRow.origin != "imported")
    games = games.order_by(col(GameRow.number).desc()).limit(GAMES)
    sat = select(SeatRow.game_id).where(col(SeatRow.name_key).in_([name_key(name) for name in players]))
    with store.read() as session:
        own = session.exec(games.where(GameRow.table_key == table_key(players))).all()
        shared = session.exec(games.where(col(GameRow.id).in_(sat))).all()
    recent = []
    for game in dict.fromkeys([*own, *shared]):
        with suppress(VeladaError):  # one damaged game must not stand in the way of the next
            recent.append(seen(log.load(store, ESPINAS, game).state))
    return recent
