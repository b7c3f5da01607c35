"""The browser tabs that have been asked to record a game. Only one of them records at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from dashboard.play import hub


@dataclass(eq=False)
class Recorder:
    game: str
    live: bool = False  # Its microphone is open.
    stopped: bool = False  # A screen has asked it to stop.


_open: list[Recorder] = []


@contextmanager
def joined(game_id: str) -> Iterator[Recorder]:
    _open.append(recorder := Recorder(game_id))
    hub.presence_changed()
    try:
        yield recorder
    finally:
        _open.remove(recorder)
        hub.presence_changed()


def of_game(game_id: str) -> list[Recorder]:
    """The last is the one that records. The others wait for it to close."""
    return [each for each in tuple(_open) if each.game == game_id]


def is_live(game_id: str) -> bool:
    return any(each.live for each in of_game(game_id))


def set_live(recorder: Recorder, live: bool) -> None:
    if recorder.live != live:
        recorder.live = live
        hub.presence_changed()


def stop(game_id: str) -> None:
    for each in of_game(game_id):
        each.stopped = True
