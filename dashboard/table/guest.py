"""One invited device: at the door until it has a place, and then at whichever game is being played."""

from contextlib import suppress

from dashboard.shell.i18n import explain
from dashboard.table import news
from dashboard.table.evening import Invitation, evening_in, seat_of
from dashboard.table.inviting import Company
from dashboard.table.rendering import TEMPLATES
from dashboard.table.sitting import Sitting
from dashboard.table.tap import Tap, Update
from db.games import lobby
from db.sqlite.store import Store
from engine.errors import VeladaError


class Guest:
    def __init__(self, store: Store, code: str, device: str, game_id: str = "") -> None:
        """`game_id` is the game that it was showing, which counts only if it is one of tonight's."""
        self._store, self._evening = store, evening_in(store.folder)
        self._code, self._device, self._asked = code, device, game_id
        self.sitting: Sitting | None = None  # None at the door
        self._game: lobby.Heading | None = None
        self._door_stamp: object = None

    @property
    def admitted(self) -> bool:
        return self._evening.admits(self._code, self._device)

    def refresh(self) -> Update | None:
        try:
            self._settle(afresh=True)
            if self.sitting:
                return self.sitting.refresh()
            return self._door() if self._door_stamp != (news.mark(), self._game) else None
        except VeladaError as error:
            return self._trouble(error) if self._door_stamp != error.key else None

    def handle(self, tap: Tap) -> Update:
        try:
            self._settle(afresh=not self.sitting)
            update = self.sitting.handle(tap) if self.sitting else self._knock(tap)
            if update.go:  # A guest can only go on to the next game.
                self._asked = ""
                self._settle(afresh=True)
                update = self._current().model_copy(update={"saved": update.saved})
        except VeladaError as error:
            update = self._trouble(error)
        update.answers = tap.id
        return update

    def _current(self) -> Update:
        return self.sitting.handle(Tap()) if self.sitting else self._door()

    def _settle(self, afresh: bool) -> None:
        """Its place is asked for each time, since the host may have freed it."""
        if afresh:
            self._evening.follow(self._store)
        invitation = self._evening.invitation
        if not (invitation and self.admitted):
            self.sitting = self._game = None
            return
        if afresh or not self._game:
            self._game = self._heading(invitation)
            self._asked = self._game.id
        seat = seat_of(invitation, self._device, self._game.players)
        if seat is None and self._device not in invitation.tables.values():
            self.sitting = None
        elif not self.sitting or (self.sitting.id, self.sitting.viewer) != (self._game.id, seat):
            self.sitting = Sitting(self._store, self._game.kind, self._game.id, viewer=seat, guest=True)
            self._door_stamp = None

    def _heading(self, invitation: Invitation) -> lobby.Heading:
        """Whoever is at an ending may be writing, and goes on to the next game when they are done."""
        if self._asked in invitation.games[:-1]:
            with suppress(VeladaError):
                game = lobby.heading(self._store, self._asked)
                seated = seat_of(invitation, self._device, game.players) is not None
                if game.ended and (seated or self._device in invitation.tables.values()):
                    return game
        return lobby.heading(self._store, invitation.games[-1])

    def _knock(self, tap: Tap) -> Update:
        errand, _, name = tap.name.partition("/")
        try:
            if self._game and tap.kind == "errand" and errand == "sit":
                self._evening.sit(self._device, name, self._game.players)
            elif self._game and tap.kind == "errand" and errand == "ask":
                self._evening.ask(self._device)
        except VeladaError as error:
            return self._door(explain(error))
        self._settle(afresh=False)
        return self._current()

    def _trouble(self, error: VeladaError) -> Update:
        """In general words: a cause may name the host's files."""
        self.sitting = self._game = None
        picture = self._door(trouble="deleted" if error.key == "no_such_game" else "damaged")
        self._door_stamp = error.key
        return picture

    def _door(self, notice: str = "", trouble: str = "") -> Update:
        self._door_stamp = news.mark(), self._game
        invitation = self._evening.invitation
        if not (invitation and self.admitted):
            trouble = "renewed" if invitation else "closed"
        seats, number = [], None
        if invitation and self._game:
            seats = Company(invitation, self._game.players, ()).seats
            number = next(
                (number for number, held in invitation.asking.items() if held == self._device), None
            )
        html = TEMPLATES.get_template("door.html").render(
            seats=seats, number=number, notice=notice, trouble=trouble
        )
        return Update(html=html, last=trouble in ("renewed", "closed"))
