"""What a game of either kind needs in Python: somewhere to keep its steps, and seats by name."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, Generic

from dashboard.notebook.archive import Archive
from dashboard.notebook.refusals import in_words, one_of
from db.games import log
from db.games.kind import Kind, S
from engine.errors import VeladaError
from engine.text import name_key


class Table(Generic[S]):
    def __init__(self, kind: Kind[S], opening: Sequence[Any], archive: Archive | None) -> None:
        self._kind = kind
        self._store = archive._store if archive else None
        self._steps = [opening]  # of a game in memory
        self._state = kind.replay(opening)
        self._id = log.start(self._store, kind, opening) if self._store else ""
        self._seen = 1

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self.players)}; {self.result or 'unfinished'}>"

    @property
    def id(self) -> str | None:
        """Its id in the archive. None for a game in memory."""
        return self._id or None

    @property
    def players(self) -> tuple[str, ...]:
        return self._state.players

    @property
    def result(self) -> str | None:
        """One of "won", "lost" and "abandoned", or None while the game goes on."""
        return self._state.result

    @in_words
    def undo(self) -> None:
        """Take back the last move."""
        if self._store:
            self._save(partial(log.undo, self._store, self._kind, self._id, self._seen))
        elif len(self._steps) == 1:
            raise VeladaError("nothing_to_undo")
        else:
            self._steps.pop()
            self._state = self._kind.replay(chain(*self._steps))

    def _play(self, rule: Callable[..., Sequence[Any]], **values: Any) -> None:
        move = partial(rule, **values)
        if self._store:
            self._save(partial(log.play, self._store, self._kind, self._id, self._seen, move))
        else:
            self._steps.append(move(self._state))
            self._state = self._kind.replay(chain(*self._steps))

    def _save(self, step: Callable[[], log.Saved[S]]) -> None:
        assert self._store
        try:
            saved = step()
        except VeladaError as error:
            if error.key == "stale":  # a screen has moved the game on: catch up, as a stale tab does
                saved = log.load(self._store, self._kind, self._id)
                self._state, self._seen = saved.state, saved.step
            raise
        self._state, self._seen = saved.state, saved.step

    def _seat(self, player: str) -> int:
        return seat_of(player, self.players)


def seat_of(player: str, players: Sequence[str]) -> int:
    spelt = next((name for name in players if name_key(name) == name_key(str(player))), player)
    return players.index(one_of(spelt, players))
