"""An invited device with no browser. It holds a Guest, as its Connection would."""

from dashboard.play.guest import Guest
from dashboard.play.invitations import invitations_in
from dashboard.play.owner import Owner
from dashboard.play.protocol import Request
from tests.dashboard.play.screen import Paper


class Device(Paper):
    def __init__(self, store, name, code=None, game=""):
        self.store, self.name, self.code = store, name, code or invitations_in(store.folder).all[-1].code
        self.typed, self.was, self.sent, self.screen = {}, {}, "", name
        self.session = Guest(store, self.code, name, game)
        self.catch_up()

    def reconnected(self, game=""):
        return Device(self.store, self.name, self.code, game)

    def catch_up(self):
        self._show(self.session.refresh())
        return self

    def _show(self, update):
        if update:
            super()._show(update)
            self.sent += str(self.answer)

    @property
    def place(self):
        return self.page.root["data-game"], self.page.root.get("data-seat")


def begun_in_tab(store, game, after):
    """The owner's tab, which last showed the game `after`, opens this one."""
    Owner(store).handle(Request(game=game, shown=[after]))
    return game
