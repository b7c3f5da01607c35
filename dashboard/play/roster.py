"""Who has joined a game, and the links by which others can."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import segno
from markupsafe import Markup

from dashboard.play.guest_list import Invitation
from dashboard.play.invitations import Invitations, invitations_in
from dashboard.shell import network
from db.games import lobby
from db.sqlite.store import Store


@dataclass(frozen=True)
class Roster:
    invitations: Invitations
    invitation: Invitation
    players: Sequence[str]
    phones: Collection[int]

    @property
    def seats(self) -> list[tuple[str, str]]:
        """Each player, and whether their phone is `here`, `away` or there is `none`."""
        taken = self.invitation.seated(self.invitation.game)
        return [
            (name, "here" if seat in self.phones else "away" if seat in taken else "none")
            for seat, name in enumerate(self.players)
        ]

    @property
    def until(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.invitation.lapses))

    def sites(self) -> dict[str, str]:
        """Where guests find Velada, by each of this machine's names. The likeliest is first."""
        if self.invitations.public_url:
            return {"": self.invitations.public_url}
        return {name: f"http://{name}:{self.invitations.port}" for name in network.names()}

    def left_behind(self, store: Store) -> list[lobby.Heading]:
        """The last games of other tables whose guests could come here, while this one has none of its own."""
        if self.invitation.phones or self.invitation.screens:
            return []
        others = (each.game for each in self.invitations.all if each.phones or each.screens)
        games = filter(None, (lobby.find_heading(store, game) for game in others))
        return [game for game in games if game.ended or lobby.same_group(game.players, self.players)]

    @staticmethod
    def qr_code(link: str) -> Markup:
        # Its background is parchment, since white would light the room.
        return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#b9ab94", border=3))


def roster_of(store: Store, game_id: str, players: Sequence[str], phones: Collection[int]) -> Roster | None:
    invitations = invitations_in(store.folder)
    found = invitations.of_game(game_id)
    return Roster(invitations, found, players, phones) if found and found.game == game_id else None
