"""What a screen may ask for besides a move. Its taps are checked, and its buttons drawn, by this."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from dashboard.table import news
from dashboard.table.host import Host
from db.games.log import Saved
from engine.actions import TABLE, Viewer

# The latest steps that a seat made, or that took back a seat's move. After a restart, the table undoes.
_by_seats: deque[tuple[str, str, int]] = deque(maxlen=64)


def credit(saved: Saved[Any], seat: Viewer) -> None:
    if seat is not None:
        _by_seats.append((saved.id, saved.version, seat))


def credited(saved: Saved[Any]) -> Viewer:
    return next((seat for *step, seat in tuple(_by_seats) if step == [saved.id, saved.version]), TABLE)


@dataclass(frozen=True)
class Rights:
    """The host's screen has them all. A guest is a seat's phone, or a second shared screen."""

    host: Host[Any]
    viewer: Viewer
    guest: bool

    def panels(self, view: Any) -> Collection[str]:
        if self.viewer is not None:
            return self.host.seat_panels(view, self.viewer)
        panels = self.host.panels(view)
        if not self.guest:
            return panels
        # A panel that has an errand's name is where that errand is asked for.
        return [name for name in panels if name not in self.host.errands or self.runs(name)]

    def keeps(self, panel: str) -> bool:
        """Past its moment. At the table a move is made on the same screen, but on a phone it is another's."""
        return self.viewer is not TABLE and panel.partition("/")[0] in self.host.lasting

    def runs(self, errand: str) -> bool:
        return not self.guest or errand.partition("/")[0] in self.host.guest_errands

    def undo(self, saved: Saved[Any]) -> str | None:
        """A seat takes back its own last move, and no further."""
        own = self.viewer is TABLE or (credited(saved) == self.viewer and not saved.redo)
        return saved.undo if own else None

    def redo(self, saved: Saved[Any]) -> str | None:
        return saved.redo if self.viewer is TABLE else None

    def retypes(self, saved: Saved[Any]) -> bool:
        """The words of an undone step. A seat's are not offered to the table while its phone is awake."""
        author = credited(saved)
        return author == self.viewer or (self.viewer is TABLE and author not in news.phones(saved.id))
