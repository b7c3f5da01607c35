"""Who has joined a game, and the links by which others can."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import segno
from markupsafe import Markup

from dashboard.play.invitations import Invitation, invitations_in
from dashboard.shell import network
from db.sqlite.store import Store
from engine.text import name_key


@dataclass(frozen=True)
class Roster:
    invitation: Invitation
    players: Sequence[str]
    phones: Collection[int]

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Each player, and whether their phone is `here`, `away` or there is `none`."""
        return [(name, self._phone(seat, name)) for seat, name in enumerate(self.players)]

    def _phone(self, seat: int, name: str) -> str:
        return (
            "here" if seat in self.phones else "away" if name_key(name) in self.invitation.seats else "none"
        )

    @property
    def until(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.invitation.lapses))

    def links(self) -> dict[str, str]:
        """By each of this machine's addresses, the likeliest first."""
        path = f"{self.invitation.port}/join/{self.invitation.code}"
        return {name: f"http://{name}:{path}" for name in network.names()}

    @staticmethod
    def qr_code(link: str) -> Markup:
        # Its background is parchment, since white would light the room.
        return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#b9ab94", border=3))


def roster_of(store: Store, game_id: str, players: Sequence[str], phones: Collection[int]) -> Roster | None:
    invitation = invitations_in(store.folder).invitation
    return Roster(invitation, players, phones) if invitation and invitation.games[-1] == game_id else None
