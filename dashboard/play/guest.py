"""One invited device. It sees the joining screen until it has a place, and then its table's game."""

from dashboard.play import hub
from dashboard.play.games import GAME_UIS
from dashboard.play.guest_list import Invitation
from dashboard.play.invitations import invitations_in
from dashboard.play.permissions import Role
from dashboard.play.protocol import Request, Update
from dashboard.play.roster import Roster
from dashboard.play.session import PlaySession
from dashboard.play.templates import TEMPLATES
from dashboard.shell.i18n import explain_to
from db.games import lobby, log
from db.sqlite.store import Store
from engine.actions import TABLE
from engine.errors import VeladaError


class Guest:
    def __init__(self, store: Store, code: str, device: str, game_id: str = "") -> None:
        """`game_id` is the game that it was showing, which counts only if it had a place there."""
        self._store, self._invitations = store, invitations_in(store.folder)
        self._code, self._device, self._game = code, device, game_id
        self.session: PlaySession | None = None  # None until it has a place
        self._shown = ""  # the joining screen as it was last sent

    def refresh(self) -> Update | None:
        before = self._shown
        try:
            session = self._find_place()
            update = session.refresh() if session else self._joining()
        except VeladaError as error:
            update = self._trouble(error)
        self._shown = update.html if update and not self.session else ""
        return None if update and update.html == before else update

    def handle(self, request: Request) -> Update:
        try:
            session = self._find_place()
            update = session.handle(request) if session else self._join(request)
            if update.go:  # A guest can only go to another game of its table.
                self._game = update.go.rpartition("=")[2]
                update = self._current().model_copy(update={"form_saved": update.form_saved})
        except VeladaError as error:
            update = self._trouble(error)
        update.answers, self._shown = request.id, "" if self.session else update.html
        return update

    def _current(self) -> Update:
        return session.handle(Request()) if (session := self._find_place()) else self._joining()

    def _invitation(self) -> Invitation | None:
        return self._invitations.admitting(self._code, self._device)

    def _find_place(self) -> PlaySession | None:
        """This runs at every request, since the owner may have freed the seat."""
        invitation = self._invitation()
        if invitation and not self._may_stay(invitation):
            self._game = invitation.game
        role = invitation and self._role(invitation, self._game)
        if not (invitation and role):
            self.session = None
            return None
        if not self.session or (self.session.id, self.session.role) != (self._game, role):
            self.session = PlaySession(self._store, invitation.games[self._game], self._game, role)
        self.session.awaited_in_next = self._game != invitation.game and self._is_awaited(invitation)
        return self.session

    def _may_stay(self, invitation: Invitation) -> bool:
        """Whoever is at an ending may be writing, and goes on to the next game when they are done."""
        if self._game not in invitation.games_of(self._device) or self._game == invitation.game:
            return False
        game = lobby.find_heading(self._store, self._game)
        return game is not None and game.ended

    def _role(self, invitation: Invitation, game: str) -> Role | None:
        if game not in invitation.games_of(self._device):
            return None
        phone = invitation.phones.get(self._device)
        seat, remote = (phone.seats[game], phone.remote) if phone else (TABLE, False)
        return Role(True, seat, remote, self._device)

    def _is_awaited(self, invitation: Invitation) -> bool:
        role, ui = self._role(invitation, invitation.game), GAME_UIS[invitation.games[invitation.game]]
        if role is None or role.seat is None or not lobby.find_heading(self._store, invitation.game):
            return False
        return ui.awaits(log.load(self._store, ui.game_type, invitation.game).state, role.seat)

    def _join(self, request: Request) -> Update:
        command, _, name = request.name.partition("/")
        if request.kind != "command" or not self._invitation():
            return self._joining()
        players = lobby.heading(self._store, self._game).players
        seat = players.index(name) if command == "sit" and name in players else TABLE
        try:
            with self._invitations.changing(self._game) as invitation:
                if invitation.game != self._game or (seat is None and command != "ask"):
                    raise VeladaError("not_now")
                # Anyone may hold a link that has crossed the internet, so there the owner lets each seat in.
                if seat is None or self._invitations.public_url:
                    invitation.ask(self._device, seat, players)
                else:
                    invitation.sit(self._device, seat, players, remote=False)
        except VeladaError as error:
            return self._joining(explain_to(error, guest=True))
        return self._current()

    def _trouble(self, error: VeladaError) -> Update:
        """A guest is told in general words, since a cause may name the owner's files."""
        self.session = None
        return _screen(trouble="deleted" if error.key == "no_such_game" else "damaged")

    def _joining(self, notice: str = "") -> Update:
        if (invitation := self._invitation()) is None:
            over = self._code in self._invitations.closed_codes
            return _screen(trouble="closed" if over else "renewed", last=True)
        players = lobby.heading(self._store, invitation.game).players
        asked = next((each for each in invitation.asking.items() if each[1].device == self._device), None)
        roster = Roster(self._invitations, invitation, players, hub.phones(invitation.game))
        return _screen(game=invitation.game, seats=roster.seats, asked=asked, notice=notice)


def _screen(trouble: str = "", last: bool = False, **values: object) -> Update:
    return Update(html=TEMPLATES.get_template("joining.html").render(trouble=trouble, **values), last=last)
