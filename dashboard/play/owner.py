"""A browser on the owner's listener, which may open any game."""

from dashboard.play.invitations import invitations_in
from dashboard.play.protocol import Request, Update
from dashboard.play.session import PlaySession
from dashboard.shell.i18n import explain
from db.games import lobby, log
from db.games.recovery import suspecting_damage
from db.games.registry import GAME_TYPES
from db.sqlite.store import Store
from engine.errors import VeladaError


class Owner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.session: PlaySession | None = None
        self._error = ""  # the one that the screen shows, which is not sent again

    def handle(self, request: Request) -> Update:
        self._error = ""
        try:
            with suspecting_damage():
                if not self.session or self.session.id != request.game:
                    self.session = None
                    self.session = self._open(request)
                return self.session.handle(request)
        except VeladaError as error:
            self._error = error.key
            return Update(answers=request.id, error=explain(error))

    def _open(self, request: Request) -> PlaySession:
        kind, invitations = lobby.heading(self._store, request.game).kind, invitations_in(self._store.folder)
        # A game with more than its opening step was not begun just now, so it stays private.
        if invitations.all and log.load(self._store, GAME_TYPES[kind], request.game).step == 1:
            invitations.follow(self._store, request.shown, request.game)
        return PlaySession(self._store, kind, request.game)

    def refresh(self) -> Update | None:
        try:
            with suspecting_damage():
                update = self.session.refresh(force=bool(self._error)) if self.session else None
        except VeladaError as error:
            # A lock soon passes, and the next request would report it.
            if error.key in (self._error, "db_locked"):
                return None
            self._error = error.key
            return Update(error=explain(error))
        self._error = ""
        return update
