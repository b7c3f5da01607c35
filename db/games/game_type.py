"""What storage needs to know of a game's rules."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, Generic, Protocol, TypeVar, get_args

from pydantic import TypeAdapter
from sqlmodel import Session

from db.sqlite.tables import Detail, GameRow, ResultRow
from engine.actions import MoveSpec


class State(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...
    @property
    def result(self) -> str | None: ...
    @property
    def phase_id(self) -> object:
        """It changes when play moves on, and stays the same through an aside such as a gift."""


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Results:
    """What history, charts and search read of an ended game."""

    result: ResultRow
    details: Sequence[Detail] = ()
    words: Sequence[str] = ()  # what a search finds it by; not players' names, which can change


@dataclass(frozen=True)
class GameType(Generic[S]):
    name: str
    facts: Any  # the union of its fact classes
    moves: Sequence[MoveSpec[S]]
    replay: Callable[[Iterable[Any]], S]
    after: Callable[[S, Iterable[Any]], S]
    results: Callable[[S], Results]
    # Runs in each step's transaction, with the state before (None at the opening) and after. It may refuse.
    on_step: Callable[[Session, GameRow, S | None, S], None]

    def move_id(self, rule: Callable[..., Any]) -> str:
        """The id under which a step of this rule is stored. `rule` may be a `partial`."""
        return {move.rule: move.id for move in self.moves}[getattr(rule, "func", rule)]

    def reveals(self, move_id: str) -> str:
        """What hidden thing a stored move may have shown, if any."""
        return next((move.reveals for move in self.moves if move.id == move_id and move.reveals), "")

    def draws(self, move_id: str) -> bool:
        """Whether chance decides the facts of a stored move."""
        return any(move.chance for move in self.moves if move.id == move_id)

    def encode(self, facts: Sequence[Any]) -> str:
        named = [[type(fact).__name__, asdict(fact)] for fact in facts]
        return json.dumps(named, ensure_ascii=False, separators=(",", ":"))

    def decode(self, stored: str) -> list[Any]:
        return [_reader(self.facts, name).validate_python(fields) for name, fields in json.loads(stored)]


@cache
def _reader(union: Any, name: str) -> TypeAdapter[Any]:
    return TypeAdapter({fact.__name__: fact for fact in get_args(union)}[name])
