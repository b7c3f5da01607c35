"""What every game has in Python: its steps, its list of actions, and `.do`, which makes every move."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, filterfalse
from random import Random
from typing import Any, ClassVar, Generic

from dashboard.notebook import cells
from dashboard.notebook.archive import Archive
from dashboard.notebook.options import Option, matching, options
from dashboard.notebook.refusals import in_words, one_of
from db.games import log
from db.games.game_type import GameType, S
from engine.actions import TABLE, Action, allowed, chosen
from engine.errors import VeladaError
from engine.text import name_key


class BaseGame(Generic[S]):
    _actions: Callable[..., list[Action]]
    _view: Callable[[S], Any]
    _FIELDS: ClassVar[
        dict[str, tuple[str, ...]]
    ]  # what may be typed with an action, besides its move's `fields`
    _SCREEN_ONLY: ClassVar[tuple[str, ...]]  # actions that only serve a form or a phone

    def __init__(
        self, game_type: GameType[S], opening: Sequence[Any] | str, archive: Archive | None, rng: Random
    ) -> None:
        """`opening` is its first facts, or the id of a game already begun in the archive."""
        self._game_type, self._rng, self._id, self._seen = game_type, rng, "", 1
        self._store = archive._store if archive else None
        self._steps = [opening]  # of a game in memory
        self._draws: list[Sequence[Any]] = []  # those of its steps that chance decided, even if undone
        if self._store:
            self._id = opening if isinstance(opening, str) else log.start(self._store, game_type, opening)
        self._state = (
            log.load(self._store, game_type, self._id).state if self._store else game_type.replay(opening)
        )

    def _repr_html_(self) -> str:
        """A saved game is drawn as it stands, wherever it was last played."""
        state = log.load(self._store, self._game_type, self._id).state if self._store else self._state
        return cells.render(f"{self._game_type.name}.html", view=self._view(state))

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

    def abandon(self) -> None:
        self.do("abandon")

    @in_words
    def undo(self) -> None:
        """Take back the last move."""
        if self._store:
            self._save(partial(log.undo, self._store, self._game_type, self._id, self._seen))
        elif len(self._steps) == 1:
            raise VeladaError("nothing_to_undo")
        else:
            self._steps.pop()
            self._state = self._game_type.replay(chain(*self._steps))

    def actions(self) -> list[Option]:
        """What the table can do now to move the game on."""
        return options(filter(self._moves_on, allowed(self._listed())), self.players)

    def asides(self) -> list[Option]:
        """All else that the table can do now: contest, adjust, correct, annotate."""
        return options(filterfalse(self._moves_on, allowed(self._listed())), self.players)

    @in_words
    def do(self, action: Option | str, **fields: Any) -> None:
        """Do one that is listed, or the one of that name and details. What is not typed was said aloud."""
        if not isinstance(action, Option | str):
            raise VeladaError("not_an_action", value=action)
        move = self._unlisted_move(action, fields) if isinstance(action, str) else None
        self._play(move or self._listed_move(action, fields))

    def _listed_move(self, action: Option | str, fields: dict[str, Any]) -> log.Move[S]:
        listed = self._listed(action if isinstance(action, str) else action.name)
        option = matching(options(listed, self.players), fields) if isinstance(action, str) else action
        found = chosen(listed, option._key)
        typed = self._arguments(found, self._checked(option.name, fields))
        undone = self._undone_draws() if found.spec.chance else ()
        return found.move(self._rng, undone, **option._answers, **typed)

    def _undone_draws(self) -> Sequence[Any]:
        if self._store:
            return log.load(self._store, self._game_type, self._id).undone_draws
        return [fact for facts in self._draws if facts not in self._steps for fact in facts]

    def _unlisted_move(self, name: str, fields: dict[str, Any]) -> log.Move[S] | None:
        """Some moves are listed only with their usual details. Their rules judge any others."""
        return None

    def _checked(self, name: str, fields: dict[str, Any]) -> dict[str, Any]:
        moves = [move for move in self._game_type.moves if move.name == name]
        declared = [field for move in moves for field, kind in move.fields.items() if kind is str]
        for field in fields:
            if field not in (*declared, *self._FIELDS.get(name, ())):
                raise VeladaError("no_such_field", name=field, action=name)
        return fields

    def _listed(self, *names: str) -> list[Action]:
        listed = self._actions(self._state, TABLE, *names)
        return [action for action in listed if action.name not in self._SCREEN_ONLY]

    def _moves_on(self, action: Action) -> bool:
        return not action.aside

    def _arguments(self, action: Action, fields: dict[str, Any]) -> dict[str, Any]:
        return fields

    def _play(self, move: log.Move[S]) -> None:
        if self._store:
            self._save(partial(log.play, self._store, self._game_type, self._id, self._seen, move))
        else:
            self._steps.append(move(self._state))
            if self._game_type.draws(self._game_type.move_id(move)):
                self._draws.append(self._steps[-1])
            self._state = self._game_type.replay(chain(*self._steps))

    def _save(self, step: Callable[[], log.Saved[S]]) -> None:
        assert self._store
        try:
            saved = step()
        except VeladaError as error:
            if error.key == "stale":  # a screen has moved the game on: catch up, as a stale tab does
                saved = log.load(self._store, self._game_type, self._id)
                self._state, self._seen = saved.state, saved.step
            raise
        self._state, self._seen = saved.state, saved.step

    def _seat(self, player: str) -> int:
        return seat_of(player, self.players)


def seat_of(player: str, players: Sequence[str]) -> int:
    spelt = next((name for name in players if name_key(name) == name_key(str(player))), player)
    return players.index(one_of(spelt, players))
