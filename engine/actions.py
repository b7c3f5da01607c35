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
class Action:
    name: str
    rule: Rule = field(repr=False)
    given: Given  # what tells it from others of its name
    choices: Choices  # what the table must still say, with the usual answers
    aside: bool  # it mends or annotates the game, and does not move it on
    chance: bool = field(repr=False)
    refusal: VeladaError | None = field(compare=False)
    together: bool = False

    @property
    def key(self) -> str:
        return " ".join([self.name, *(f"{name}={value}" for name, value in self.given.items())])

    def answers(self) -> list[dict[str, Any]]:
        """Each usual way of settling its choices."""
        return each(**self.choices)

    def move(self, rng: Random, /, **typed: Any) -> "partial[Sequence[Any]]":
        return partial(self.rule, **{**typed, **self.given, **({"rng": rng} if self.chance else {})})


@dataclass(frozen=True)
class Offer(Generic[G]):
    """A rule, and each way in which it might be played."""

    rule: Rule
    ways: Callable[[G], Iterable[Given]] = lambda _: ({},)
    owner: Callable[[G, Given], Viewer] = lambda *_: TABLE  # the table may act for any seat
    choices: Callable[[G, Given], Choices] = lambda *_: {}
    blank: Given = field(default_factory=dict)  # stands for what would be typed
    aside: bool = False
    chance: bool = False
    called: str = ""
    together: bool = False  # several players do it at once, so one's step does not make another's stale

    @property
    def name(self) -> str:
        return self.called or self.rule.__name__

    def actions(self, game: G, viewer: Viewer) -> Iterator[Action]:
        for given in self.ways(game):
            if viewer is TABLE or viewer == self.owner(game, given):
                choices = self.choices(game, given)
                refusal = self._refusal(
                    game, {**{name: usual[0] for name, usual in choices.items()}, **given}
                )
                if refusal is None or refusal.key not in _OUT_OF_PLACE:
                    yield Action(
                        self.name, self.rule, given, choices, self.aside, self.chance, refusal, self.together
                    )

    def _refusal(self, game: G, values: Given) -> VeladaError | None:
        try:
            self.rule(game, **self.blank, **values, **({"rng": _TRIAL} if self.chance else {}))
        except VeladaError as error:
            return error.with_traceback(None)  # whose frames hold the hidden state
        return None


def listed(offers: Iterable[Offer[G]], game: G, viewer: Viewer, names: Sequence[str]) -> list[Action]:
    wanted = (offer for offer in offers if not names or offer.name in names)
    return [action for offer in wanted for action in offer.actions(game, viewer)]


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
    """Every combination: an Offer's ways, or an Action's answers."""
    return [dict(zip(values, combination, strict=True)) for combination in product(*values.values())]
