"""How a screen knows that it has fallen behind: a stamp that changes whenever its picture should."""

from typing import Any, Protocol
from zlib import crc32

from sqlmodel import select

from db.games import lobby, log
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, LevelRow


class Line(Protocol):
    """An open screen's websocket. Both are called from the thread that heard a tap."""

    def moved(self, game: str, stamp: str) -> None: ...
    def answered(self, screen: str, picture: dict[str, Any]) -> None: ...


lines: set[Line] = set()


def tell(game_id: str, stamp: str = "") -> None:
    """With the new stamp, if that is known."""
    for line in tuple(lines):
        line.moved(game_id, stamp)


def answer(screen: str, picture: dict[str, Any]) -> None:
    for line in tuple(lines):
        line.answered(screen, picture)


def stamp(store: Store, game_id: str) -> str:
    """Of a game or, with no id, of the list of unfinished games. Empty once the game is deleted."""
    if not game_id:
        return list_stamp(lobby.unfinished(store))
    with store.read() as session:
        ended = session.exec(select(GameRow.ended).where(GameRow.id == game_id)).first()
        version = log.version(session, game_id)
    return version + (afterword(store, game_id) if ended else "")


def list_stamp(unfinished: list[lobby.Heading]) -> str:
    return " ".join(game.id for game in unfinished)


def afterword(store: Store, game_id: str) -> str:
    """What an ending shows that is no step: the level drawn, and the game begun next."""
    with store.read() as session:
        levels = session.exec(select(LevelRow).where(LevelRow.game_id == game_id)).all()
        drawn = [(level.chapter, level.ghosts, level.experience, level.helpers) for level in levels]
    return f"+{crc32(repr((drawn, lobby.successor(store, game_id))).encode()):x}"
