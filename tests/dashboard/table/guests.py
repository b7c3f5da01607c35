"""An invited device with no browser. It holds a Guest, as its line would."""

from dashboard.table.evening import evening_in
from dashboard.table.guest import Guest
from tests.dashboard.table.screen import Paper


class Device(Paper):
    def __init__(self, store, name, code=None, game=""):
        self.store, self.name, self.code = store, name, code or evening_in(store.folder).invitation.code
        self.typed, self.was, self.sent = {}, {}, ""
        self.sitting = Guest(store, self.code, name, game)
        self.catch_up()

    def reconnected(self, game=""):
        return Device(self.store, self.name, self.code, game)

    def catch_up(self):
        self._show(self.sitting.refresh())
        return self

    def _show(self, update):
        if update:
            super()._show(update)
            self.sent += str(self.answer)

    @property
    def place(self):
        return self.page.root["data-game"], self.page.root.get("data-seat")
