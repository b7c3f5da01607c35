"""What a screen may ask for besides a move. Its requests are checked, and its buttons drawn, by this."""

from dataclasses import dataclass
from typing import Any

from dashboard.play.spec import GameUI
from db.games.log import Saved
from engine.actions import TABLE, Viewer


@dataclass(frozen=True)
class Role:
    """It comes from the listener and from the invitation, and never from a message."""

    guest: bool
    seat: Viewer = TABLE
    remote: bool = False  # This seat's player cannot see the shared screen, so their own shows the table too.
    device: str = ""  # a guest's

    def may_open(self, ui: GameUI[Any], view: Any, address: str) -> bool:
        panel = ui.panel(address)
        if panel is None or (panel.owner_only and self.guest):
            return False
        return panel.opens(view, self.seat, address.partition("/")[2])

    def may_run(self, ui: GameUI[Any], address: str) -> bool:
        command = ui.command(address)
        return command is not None and (command.guests or not self.guest)

    def undo(self, ui: GameUI[Any], saved: Saved[Any]) -> str | None:
        """The move that it may take back. A seat may undo only its own last move, if that showed nothing."""
        if self.seat is TABLE or not saved.undo:
            return saved.undo
        own = saved.undo_author == self.seat and not saved.redo
        return saved.undo if own and not ui.game_type.reveals(saved.undo) else None

    def redo(self, saved: Saved[Any]) -> str | None:
        return saved.redo if self.seat is TABLE else None


OWNER = Role(guest=False)  # a browser on the computer that runs Velada, or one with the --lan key
SHARED_SCREEN = Role(guest=True)  # a second screen for the whole table, which the owner has let in
