"""How a game declares its screens."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, TypeVar

from dashboard.play.protocol import Form
from db.games.game_type import GameType
from db.sqlite.store import Store
from engine.actions import Action, Viewer, allowed

V = TypeVar("V")  # a game's view

Arguments = Mapping[str, Any]
Subjects = bool | Iterable[object]  # whether a panel can be opened, or each argument that it can have


@dataclass(frozen=True)
class ScreenContext(Generic[V]):
    """All that a template, a form or a command is given. It holds the view, and never the hidden state."""

    store: Store
    id: str
    day: date
    view: V
    actions: Callable[[str], list[Action]]  # by name
    panel: Sequence[str]  # its name, then its arguments: ("adjust", "2")
    form: Form
    viewer: Viewer
    guest: bool
    phones: frozenset[int]  # the seats whose phone is connected and awake

    def offered(self, name: str, /, **given: object) -> Action | None:
        """The action of that name, even if it is refused."""
        return next((a for a in self.actions(name) if given.items() <= a.given.items()), None)

    def can(self, name: str, /, **given: object) -> list[Action]:
        return [a for a in allowed(self.actions(name)) if given.items() <= a.given.items()]


@dataclass(frozen=True)
class Notice:
    text: str
    style: str = "refused"


@dataclass(frozen=True)
class Panel(Generic[V]):
    """A screen that someone opens and closes, such as the rules. Its template is panels/<name>.html."""

    name: str
    shared: Callable[[V], Subjects] = lambda _: False  # on a shared screen
    seat: Callable[[V, int], Subjects] = lambda *_: False  # on that seat's phone
    secret: bool = False  # It shows something hidden.
    # It closes at the next step or the next phase. Only on a phone can it last while the others play on.
    lasts: Literal["step", "phase", "game"] = "phase"
    owner_only: bool = False
    preview: Callable[[Any, ScreenContext[V]], Any] | None = None  # what saving its form would change

    def opens(self, view: V, viewer: Viewer, subject: str) -> bool:
        subjects = self.shared(view) if viewer is None else self.seat(view, viewer)
        return subjects and not subject if isinstance(subjects, bool) else subject in map(str, subjects)


@dataclass(frozen=True)
class Done:
    """The outcome of a command."""

    notice: Notice | None = None
    address: str = ""  # where to go next
    panel: str = ""  # the one to show next


@dataclass(frozen=True)
class Command(Generic[V]):
    """A button that is not a move, such as inviting phones. It adds no step to the game."""

    name: str
    run: Callable[[ScreenContext[V], str], Done]  # It is given its argument, such as "Ana" in "free/Ana".
    guests: bool = False  # Guests may run it too.
    any_time: bool = False  # It stands even if the game has moved on since its button was drawn.


@dataclass(frozen=True)
class GameUI(Generic[V]):
    game_type: GameType[Any]
    view: Callable[[Any, Viewer, str], V]  # with the secret that this panel shows, if any
    actions: Callable[..., list[Action]]
    panels: Sequence[Panel[V]]
    commands: Sequence[Command[V]]
    # By action: how its form becomes the rule's arguments, where the move's `fields` are not enough.
    forms: Mapping[str, Callable[[ScreenContext[V], Action], Arguments]]
    # An undone step's facts as the form that they came from, and whether those words were face down.
    undone_form: Callable[[V, Sequence[Any]], tuple[Form, bool]]
    next_panel: Callable[[Action, Sequence[str]], str]  # the panel to show after a move made in this one
    awaits: Callable[[Any, int], bool]  # whether play waits for this seat
    helpers: Mapping[str, Any]  # for its templates
    # A shared screen may save a phone's draft of a form whose name begins with one of these.
    phone_forms: tuple[str, ...] = ()

    def panel(self, address: str) -> Panel[V] | None:
        return next((each for each in self.panels if each.name == address.partition("/")[0]), None)

    def command(self, address: str) -> Command[V] | None:
        return next((each for each in self.commands if each.name == address.partition("/")[0]), None)
