"""What a game of either kind needs in Python: somewhere to keep its steps, and seats by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from random import Random
from typing import Any, ClassVar, Generic

from dashboard.notebook.archive import Archive
from dashboard.notebook.refusals import in_words, one_of
from db.games import log
from db.games.kind import Kind, S
from engine.actions import Action, allowed, chosen
from engine.errors import VeladaError
from engine.text import name_key


@dataclass(frozen=True)
class Option:
    """One of the engine's actions, with every choice settled."""

    name: str
    details: dict[str, Any]
    _key: str = field(repr=False)
    _answers: dict[str, Any] = field(repr=False)


_SEATS = ("narrator", "protagonist", "victim", "payer", "giver", "receiver", "seat", "other", "medium")


class Table(Generic[S]):
    _actions: Callable[[S], list[Action]]
    _BOXES: ClassVar[dict[str, tuple[str, ...]]]  # what may be typed with each action

    def __init__(self, kind: Kind[S], opening: Sequence[Any], archive: Archive | None) -> None:
        self._kind = kind
        self._store = archive._store if archive else None
        self._steps = [opening]  # of a game in memory
        self._state = kind.replay(opening)
        self._id = log.start(self._store, kind, opening) if self._store else ""
        self._seen = 1
        self._rng = Random()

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

    def actions(self) -> list[Option]:
        """What the table can do now to move the game on."""
        return [
            Option(action.name, self._in_words({**action.given, **answers}), action.key, answers)
            for action in allowed(self._actions(self._state))
            if not action.aside
            for answers in action.answers()
        ]

    @in_words
    def do(self, action: Option, **fields: Any) -> None:
        """Do one of `actions()`. What is not typed was said aloud."""
        if not isinstance(action, Option):
            raise VeladaError("not_an_action", value=action)
        listed = chosen(self._actions(self._state), action._key)
        for name in fields:
            if name not in self._BOXES.get(action.name, ()):
                raise VeladaError("no_such_field", name=name, action=action.name)
        move = listed.move(self._rng, **action._answers, **self._arguments(action.name, fields))
        self._play(move.func, **move.keywords)

    def _arguments(self, action: str, fields: dict[str, Any]) -> dict[str, Any]:
        return fields

    def _in_words(self, details: dict[str, Any]) -> dict[str, Any]:
        named = {name: self.players[seat] for name, seat in details.items() if name in _SEATS}
        if "victims" in details:
            named["victims"] = ", ".join(self.players[seat] for seat in details["victims"])
        return details | named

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
