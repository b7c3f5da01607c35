"""An invited device with no browser. It holds a Guest, as its line would."""

from dashboard.table.evening import evening_in
from dashboard.table.guest import Guest
from tests.dashboard.table.screen import Page, Paper


class Device(Paper):
    def __init__(self, store, name, code=None, game=""):
        self.store, self.name, self.code = store, name, code or evening_in(store.folder).invitation.code
        self.sitting, self.typed, self.was, self.sent = self, {}, {}, ""
        self.guest = Guest(store, self.code, name, game)
        self.catch_up()

    def reconnected(self, game=""):
        return Device(self.store, self.name, self.code, game)

    def catch_up(self):
        self._show(self.guest.look())
        return self

    def hear(self, tap):
        self._show(self.guest.hear(tap))

    def _draw(self):
        pass

    def _show(self, picture):
        if picture:
            self.answer, self.page = picture, Page(picture["html"])
            self.text, self.sent = self.page.text, self.sent + str(picture)

    @property
    def place(self):
        return self.page.root["data-game"], self.page.root.get("data-seat")
