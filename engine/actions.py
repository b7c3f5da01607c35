"""What may be done now. A rule says once when it is refused, and the list is made by asking it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from random import Random
from typing import Any, Generic, TypeVar

from engine.errors import VeladaError

G = TypeVar("G")

Viewer = int | None  # a seat, or the table
TABLE: Viewer = None

Rule = Callable[..., Sequence[Any]]
Given = Mapping[str, Any]
Choices = Mapping[str, Sequence[Any]]

# A rule that is refused for these reasons has no place on the screen at all.
_OUT_OF_PLACE = ("not_now", "game_over")
_TRIAL = Random(0)  # chance never decides whether a move is legal


@dataclass(frozen=True)
class MoveSpec(Generic[G]):
    """The one declaration of a move: its rule, who may make it, what is typed for it, and what it shows."""

    id: str  # Saved games hold it, so it never changes. Its label on Undo is `move.<id>` in the catalogues.
    rule: Rule
    ways: Callable[[G], Iterable[Given]] = lambda _: ({},)  # the arguments of each button that makes it
    owner: Callable[[G, Given], Viewer] = lambda *_: TABLE  # The table may act for any seat.
    choices: Callable[[G, Given], Choices] = lambda *_: {}  # what must still be said, with the usual answers
    fields: Mapping[str, type] = field(default_factory=dict)  # its form's boxes, each a `str` or an `int`
    blank: Given = field(default_factory=dict)  # stands in for typed arguments while the rule is tried
    called: str = ""  # the action's name, where one move is offered under several
    reveals: str = ""  # what hidden thing it shows, which Undo cannot take back: `seen.<reveals>`
    anyone: bool = False  # Every seat may make it, whoever its owner is.
    aside: bool = False  # It mends or annotates the game, and does not move it on.
    chance: bool = False  # Its rule takes `rng`, and `undone` so that it can repeat a draw taken back.
    together: bool = False  # Several players make it at once, so one's step does not make another's stale.
    merges: bool = False  # It saves only the boxes that its screen changed, so two screens can both edit.

    @property
    def name(self) -> str:
        return self.called or self.id

    def actions(self, game: G, viewer: Viewer) -> Iterator["Action"]:
        for given in self.ways(game):
            if viewer is TABLE or self.anyone or viewer == self.owner(game, given):
                choices = self.choices(game, given)
                usual = {name: answers[0] for name, answers in choices.items()}
                refusal = self._refusal(game, {**usual, **given})
                if refusal is None or refusal.key not in _OUT_OF_PLACE:
                    yield Action(self.name, self, given, choices, refusal)

    def _refusal(self, game: G, values: Given) -> VeladaError | None:
        try:
            self.rule(game, **self.blank, **values, **({"rng": _TRIAL} if self.chance else {}))
        except VeladaError as error:
            return error.with_traceback(None)  # The traceback's frames hold the hidden state.
        return None


@dataclass(frozen=True)
class Action:
    """One way to make a move now, such as "give a Truce to seat 2"."""

    name: str
    spec: MoveSpec[Any] = field(repr=False)
    given: Given  # what tells it from others of its name
    choices: Choices
    refusal: VeladaError | None = field(compare=False)

    @property
    def aside(self) -> bool:
        return self.spec.aside

    @property
    def key(self) -> str:
        return " ".join([self.name, *(f"{name}={value}" for name, value in self.given.items())])

    def answers(self) -> list[dict[str, Any]]:
        """Each usual way of settling its choices."""
        return each(**self.choices)

    def move(self, rng: Random, undone: Sequence[Any] = (), /, **typed: Any) -> "partial[Sequence[Any]]":
        """`undone` holds the facts of this game's draws that Undo took back, the earliest first."""
        chance = {"rng": rng, "undone": undone} if self.spec.chance else {}
        return partial(self.spec.rule, **{**typed, **self.given, **chance})


def listed(moves: Iterable[MoveSpec[G]], game: G, viewer: Viewer, names: Sequence[str]) -> list[Action]:
    wanted = (move for move in moves if not names or move.name in names)
    return [action for move in wanted for action in move.actions(game, viewer)]


def unlisted(_: object) -> Sequence[Given]:
    """The `ways` of a move that no play screen offers."""
    return ()


def allowed(actions: Iterable[Action]) -> list[Action]:
    return [action for action in actions if action.refusal is None]


def chosen(actions: Iterable[Action], key: str) -> Action:
    """The action of that key, if the list allows it."""
    action = next((action for action in actions if action.key == key), None)
    if action is None:
        raise VeladaError("not_now")
    if action.refusal:
        raise action.refusal
    return action


def each(**values: Iterable[Any]) -> list[dict[str, Any]]:
    """Every combination: a MoveSpec's ways, or an Action's answers."""
    return [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]
