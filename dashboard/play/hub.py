"""The open connections: who is present, and telling them that something has changed."""

from itertools import count
from typing import Any, Protocol

from db.games import lobby, log
from db.sqlite.store import Store


class Subscriber(Protocol):
    """An open connection. Any thread may call its methods."""

    game: str | None
    seat: int | None
    screen: str
    awake: bool

    def send(self, message: dict[str, Any]) -> None: ...
    def refresh(self) -> None: ...


connections: set[Subscriber] = set()
_changes, _presence = count(1), 0


def phones(game_id: str) -> frozenset[int]:
    """The seats whose phone is connected and awake."""
    awake = (each.seat for each in tuple(connections) if each.game == game_id and each.awake)
    return frozenset(seat for seat in awake if seat is not None)


def screens(game_id: str) -> set[str]:
    """The names of the shared screens that have this game open."""
    return {each.screen for each in tuple(connections) if each.game == game_id and each.seat is None}


def presence() -> int:
    """Read this counter before rendering. Otherwise a change between the two would be missed."""
    return _presence


def presence_changed() -> None:
    """A phone came or went, or the invitation changed."""
    global _presence
    _presence = next(_changes)
    for each in tuple(connections):
        each.refresh()


def broadcast(game_id: str) -> None:
    for each in tuple(connections):
        if each.game == game_id:
            each.refresh()


def hush_others(speaker: Subscriber) -> None:
    """Only one screen of a game makes sound: the last that asked to."""
    for each in tuple(connections):
        if each is not speaker and each.game == speaker.game:
            each.send({"hush": True})


def etag(store: Store, game_id: str) -> str:
    """What an ordinary page watches: a game or, with no id, the list of unfinished games."""
    if not game_id:
        return list_etag(lobby.unfinished(store))
    with store.read() as session:
        return log.version(session, game_id)


def list_etag(unfinished: list[lobby.Heading]) -> str:
    return " ".join(game.id for game in unfinished)
