"""How a screen knows that it has fallen behind: a stamp that changes whenever its picture should."""

from itertools import count
from typing import Any, Protocol
from zlib import crc32

from sqlmodel import select

from db.games import lobby, log
from db.sqlite.store import Store
from db.sqlite.tables import LevelRow


class Line(Protocol):
    """An open screen's websocket. Its methods are called from any thread."""

    game: str | None
    seat: int | None
    awake: bool

    def say(self, message: dict[str, Any]) -> None: ...
    def refresh(self) -> None: ...


lines: set[Line] = set()
_stirs, _mark = count(1), ""


def phones(game_id: str) -> frozenset[int]:
    """The seats whose phone is connected and awake."""
    awake = (line.seat for line in tuple(lines) if line.game == game_id and line.awake)
    return frozenset(seat for seat in awake if seat is not None)


def stir() -> None:
    """A phone came or went, or the invitation changed."""
    global _mark
    _mark = f"@{next(_stirs)}"
    for line in tuple(lines):
        line.refresh()


def mark() -> str:
    """The end of every game's stamp. Read it before what it stands for."""
    return _mark


def tell(game_id: str) -> None:
    for line in tuple(lines):
        if line.game == game_id:
            line.refresh()


def hush_others(speaker: Line) -> None:
    """Only one screen of a game makes sound: the last that asked to."""
    for line in tuple(lines):
        if line is not speaker and line.game == speaker.game:
            line.say({"hush": True})


def stamp(store: Store, game_id: str) -> str:
    """What an ordinary page watches: a game or, with no id, the list of unfinished games."""
    if not game_id:
        return list_stamp(lobby.unfinished(store))
    with store.read() as session:
        return log.version(session, game_id)


def list_stamp(unfinished: list[lobby.Heading]) -> str:
    return " ".join(game.id for game in unfinished)


def afterword(store: Store, game_id: str) -> str:
    """What an ending shows that is no step: the level drawn, and the game begun next."""
    with store.read() as session:
        levels = session.exec(select(LevelRow).where(LevelRow.game_id == game_id)).all()
        drawn = [(level.chapter, level.ghosts, level.experience, level.helpers) for level in levels]
    return f"+{crc32(repr((drawn, lobby.successor(store, game_id))).encode()):x}"
