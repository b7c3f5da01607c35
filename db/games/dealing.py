"""What a group has been dealt before, so that a new deal can avoid its cards and keep its choices."""

from collections.abc import Sequence
from contextlib import suppress

from sqlmodel import col, select

from db.games import log
from db.games.espinas import ESPINAS
from db.games.results import table_key
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, SeatRow, StepRow
from engine.errors import VeladaError
from engine.espinas.setup import seen
from engine.espinas.state import Game
from engine.text import name_key

GAMES = 60  # over a year of weekly nights. Each is read when a game begins.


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


def last_dealt(store: Store) -> Game | None:
    """The last game that Velada dealt, however many were played with the box since."""
    games = select(GameRow.id).join(StepRow).where(GameRow.kind == ESPINAS.name, GameRow.origin == "played")
    dealt = games.where(StepRow.number == 1, col(StepRow.facts).contains('"deal":{'))
    with store.read() as session:
        game = session.exec(dealt.order_by(col(GameRow.number).desc()).limit(1)).first()
    with suppress(VeladaError):
        return log.load(store, ESPINAS, game).state if game else None
    return None
