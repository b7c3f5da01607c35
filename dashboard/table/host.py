"""What the table needs to know of a game in order to host it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Generic, TypeVar

from dashboard.table.tap import Form
from db.games.game_type import GameType
from db.sqlite.store import Store
from engine.actions import TABLE, Action, Viewer, allowed

V = TypeVar("V")


@dataclass(frozen=True)
class Sight(Generic[V]):
    """All that a screen is handed: a view, the list of actions, and what was typed on it."""

    store: Store
    id: str
    day: date
    view: V
    actions: Callable[[str], list[Action]]  # by name
    panel: Sequence[str]  # its name, then what it is about
    form: Form
    viewer: Viewer = TABLE
    guest: bool = False  # a seat's phone or a second shared screen, which see nothing of the archive
    phones: frozenset[int] = frozenset()  # the seats whose phone is connected and awake

    def offered(self, name: str, /, **given: object) -> Action | None:
        """Allowed or refused, so that its button can say why not."""
        return next((a for a in self.actions(name) if given.items() <= a.given.items()), None)

    def can(self, name: str, /, **given: object) -> list[Action]:
        return [a for a in allowed(self.actions(name)) if given.items() <= a.given.items()]


@dataclass(frozen=True)
class Notice:
    text: str
    style: str = "refused"


@dataclass(frozen=True)
class Done:
    """How an errand went."""

    notice: Notice | None = None
    address: str = ""  # where to go next
    stays: bool = False  # its panel stays open


@dataclass(frozen=True)
class Host(Generic[V]):
    kind: GameType[Any]
    view: Callable[[Any, Viewer, str], V]  # with the reveal that this panel is, if any
    actions: Callable[..., list[Action]]
    panels: Callable[[V], Collection[str]]  # those that may be open now
    secrets: Collection[str]  # the names of the panels that any move closes
    # By action: its form as the rule's arguments.
    readers: Mapping[str, Callable[[Sight[V], Action], Mapping[str, Any]]]
    # Actions that save only what their screen changed, so that another screen's step does not refuse them.
    writings: Collection[str]
    errands: Mapping[str, Callable[[Sight[V], str], Done]]  # what is done at the table and is no step
    retyped: Callable[[V, Sequence[Any]], Form]  # a step's facts, back in the boxes that they came from
    helpers: Mapping[str, Any]  # for its templates
    seat_panels: Callable[[V, int], Collection[str]] = lambda *_: ()  # those that a seat may open now
    guest_errands: Collection[str] = ()  # those that a guest may run: each checks its own viewer
    then: Callable[[Action, Sequence[str]], str] = lambda *_: ""  # from this panel, the one that it leads to
    held: Collection[str] = ()  # the secrets that stay open for their moment, while phones make other moves
    lasting: Collection[str] = ()  # the panels that stay open on a phone while the others play on
    # By panel: what saving its form would change, which its template is given as `preview`.
    previews: Mapping[str, Callable[[Any, Sight[V]], Any]] = field(default_factory=dict)
