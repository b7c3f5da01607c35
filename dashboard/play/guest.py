"""One invited device. It sees the joining screen until it has a place, and then the game being played."""

from contextlib import suppress

from dashboard.play import hub
from dashboard.play.invitations import Invitation, invitations_in, seat_of
from dashboard.play.permissions import Role
from dashboard.play.protocol import Request, Update
from dashboard.play.roster import Roster
from dashboard.play.session import PlaySession
from dashboard.play.templates import TEMPLATES
from dashboard.shell.i18n import explain_to
from db.games import lobby
from db.sqlite.store import Store
from engine.errors import VeladaError


class Guest:
    def __init__(self, store: Store, code: str, device: str, game_id: str = "") -> None:
        """`game_id` is the game that it was showing, which counts only if the invitation covers it."""
        self._store, self._invitations = store, invitations_in(store.folder)
        self._code, self._device, self._asked = code, device, game_id
        self.session: PlaySession | None = None  # None until it has a place
        self._game: lobby.Heading | None = None
        self._joining_etag: object = None

    def refresh(self) -> Update | None:
        try:
            self._find_place(look_for_games=True)
            if self.session:
                return self.session.refresh()
            return self._joining() if self._joining_etag != (hub.presence(), self._game) else None
        except VeladaError as error:
            return self._trouble(error) if self._joining_etag != error.key else None

    def handle(self, request: Request) -> Update:
        try:
            self._find_place(look_for_games=not self.session)
            update = self.session.handle(request) if self.session else self._join(request)
            if update.go:  # A guest can only go on to the next game.
                self._asked = ""
                self._find_place(look_for_games=True)
                update = self._current().model_copy(update={"form_saved": update.form_saved})
        except VeladaError as error:
            update = self._trouble(error)
        update.answers = request.id
        return update

    def _current(self) -> Update:
        return self.session.handle(Request()) if self.session else self._joining()

    def _find_place(self, look_for_games: bool) -> None:
        """This runs at every request, since the owner may have freed the seat."""
        if look_for_games:
            self._invitations.follow(self._store)
        invitation = self._invitation()
        if not invitation:
            self.session = self._game = None
            return
        if look_for_games or not self._game:
            self._game = self._choose_game(invitation)
            self._asked = self._game.id
        role = self._role(invitation, self._game)
        if role is None:
            self.session = None
        elif not self.session or (self.session.id, self.session.role) != (self._game.id, role):
            self.session = PlaySession(self._store, self._game.kind, self._game.id, role)
            self._joining_etag = None

    def _invitation(self) -> Invitation | None:
        return self._invitations.invitation if self._invitations.admits(self._code, self._device) else None

    def _role(self, invitation: Invitation, game: lobby.Heading) -> Role | None:
        seat = seat_of(invitation, self._device, game.players)
        return Role(True, seat) if seat is not None or self._device in invitation.tables.values() else None

    def _choose_game(self, invitation: Invitation) -> lobby.Heading:
        """Whoever is at an ending may be writing, and goes on to the next game when they are done."""
        if self._asked in invitation.games[:-1]:
            with suppress(VeladaError):
                game = lobby.heading(self._store, self._asked)
                if game.ended and self._role(invitation, game):
                    return game
        return lobby.heading(self._store, invitation.games[-1])

    def _join(self, request: Request) -> Update:
        command, _, name = request.name.partition("/")
        try:
            if self._game and request.kind == "command" and command == "sit":
                self._invitations.sit(self._device, name, self._game.players)
            elif self._game and request.kind == "command" and command == "ask":
                self._invitations.ask(self._device)
        except VeladaError as error:
            return self._joining(explain_to(error, guest=True))
        self._find_place(look_for_games=False)
        return self._current()

    def _trouble(self, error: VeladaError) -> Update:
        """A guest is told in general words, since a cause may name the owner's files."""
        self.session = self._game = None
        update = self._joining(trouble="deleted" if error.key == "no_such_game" else "damaged")
        self._joining_etag = error.key
        return update

    def _joining(self, notice: str = "", trouble: str = "") -> Update:
        self._joining_etag = hub.presence(), self._game
        invitation, seats, number = self._invitation(), [], None
        if not invitation:
            trouble = "renewed" if self._invitations.invitation else "closed"
        elif self._game:
            seats = Roster(invitation, self._game.players, ()).seats
            number = next(
                (number for number, held in invitation.asking.items() if held == self._device), None
            )
        template = TEMPLATES.get_template("joining.html")
        html = template.render(seats=seats, number=number, notice=notice, trouble=trouble)
        return Update(html=html, last=trouble in ("renewed", "closed"))
