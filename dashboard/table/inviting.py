"""The host's side of the invitation: its panel, and what can be done there."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from dashboard.shell import network
from dashboard.table.evening import Invitation, evening_in
from db.sqlite.store import Store
from engine.text import name_key

PANEL = "phones"
ERRANDS = ("invite", "renew", "uninvite", "free", "let_in", "turn_away")


@dataclass(frozen=True)
class Company:
    """Who has joined one game, for a screen that is the table."""

    invitation: Invitation
    players: Sequence[str]
    phones: Collection[int]

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Each player, and whether their phone is `here`, `away` or there is `none`."""
        return [
            (
                name,
                "here"
                if seat in self.phones
                else "away"
                if name_key(name) in self.invitation.seats
                else "none",
            )
            for seat, name in enumerate(self.players)
        ]

    @property
    def until(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.invitation.lapses))

    def links(self) -> dict[str, str]:
        """By each of this machine's addresses, the likeliest first."""
        found = network.addresses()
        names = [*found, network.local_name()] if found else ["127.0.0.1"]
        return {name: f"http://{name}:{self.invitation.port}/join/{self.invitation.code}" for name in names}

    @staticmethod
    def code(link: str) -> Markup:
        import segno  # late: most evenings need none

        # Parchment and not white, which would light the room.
        return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#b9ab94", border=3))


def company(store: Store, game_id: str, players: Sequence[str], phones: Collection[int]) -> Company | None:
    invitation = evening_in(store.folder).invitation
    return Company(invitation, players, phones) if invitation and invitation.games[-1] == game_id else None


def run(store: Store, game_id: str, errand: str, subject: str) -> None:
    evening = evening_in(store.folder)
    match errand:
        case "invite":
            evening.open(store, game_id)
        case "renew":
            evening.renew()
        case "uninvite":
            evening.close()
        case "free":
            evening.free(subject)
        case "let_in":
            evening.let_in(subject)
        case "turn_away":
            evening.turn_away(subject)
