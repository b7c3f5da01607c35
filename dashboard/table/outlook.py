"""What one screen may see of a saved game, and its drawing. It keeps nothing from one tap to the next."""

from functools import cache, partial
from typing import Any

from dashboard.table import inviting, news
from dashboard.table.evening import evening_in
from dashboard.table.host import Sight
from dashboard.table.rendering import render
from dashboard.table.rights import Rights
from dashboard.table.tap import Form, Tap
from db.games import lobby
from db.games.log import Saved
from db.sqlite.store import Store


class Outlook:
    def __init__(self, store: Store, game_id: str, rights: Rights, page: str) -> None:
        self._store, self._id, self._rights, self._page = store, game_id, rights, page
        self._host, self._viewer = rights.host, rights.viewer

    def draw(self, saved: Saved[Any], sight: Sight[Any], **frame: object) -> str:
        next_game, panel = self.next_game(saved), "".join(sight.panel[:1])
        foresee = self._host.previews.get(panel)
        return render(
            self._host,
            sight,
            partial(self._may, sight, next_game),
            players=saved.state.players,
            company=inviting.company(self._store, self._id, saved.state.players, sight.phones),
            next=next_game,
            page=self._page,
            step=saved.step,
            version=saved.version,
            moment=saved.moment,
            place=saved.moment + panel,  # when it changes, the browser starts afresh
            lasts=self._rights.keeps(panel),
            ended=bool(saved.state.result),
            undo=self._rights.undo(saved),
            redo=self._rights.redo(saved),
            undone=bool(saved.redo),
            preview=foresee(saved.state, sight) if foresee else None,
            **frame,
        )

    def next_game(self, saved: Saved[Any]) -> str:
        """Its address, once this one has ended."""
        if not saved.state.result or self._page:
            return ""
        if self._rights.guest:
            invitation = evening_in(self._store.folder).invitation
            game = invitation.games[-1] if invitation else None
        else:
            game = lobby.successor(self._store, self._id)
        return f"/game?id={game}" if game not in (None, self._id) else ""

    def _may(self, sight: Sight[Any], next_game: str, kind: str, name: str) -> bool:
        if not self._rights.guest or not name:
            return True
        if kind == "show":
            return name in self._rights.panels(sight.view)
        return name == next_game if kind == "go" else name == "retype" or self._rights.runs(name)

    def _opens(self, view: Any, panel: str) -> bool:
        if panel.partition("/")[0] == inviting.PANEL:
            return not self._rights.guest and inviting.company(self._store, self._id, (), ()) is not None
        return panel in self._rights.panels(view)

    def is_secret(self, panel: str) -> bool:
        return panel.partition("/")[0] in self._host.secrets

    def sight(self, saved: Saved[Any], tap: Tap) -> Sight[Any]:
        """A panel lasts for its moment, and a reveal that is not held only until the next step."""
        host = self._host
        view, panel = host.view(saved.state, self._viewer, ""), self._page or tap.panel
        brief = self.is_secret(panel) and panel.partition("/")[0] not in host.held
        current = tap.version == saved.version if brief else tap.moment == saved.moment
        if not (panel and (current or self._page or self._rights.keeps(panel)) and self._opens(view, panel)):
            panel = ""
        elif self.is_secret(panel):
            view = host.view(saved.state, self._viewer, panel)
        form = tap.form if tap.moment == saved.moment else Form()
        actions = cache(partial(host.actions, saved.state, self._viewer))
        who = self._viewer, self._rights.guest, news.phones(self._id)
        return Sight(
            self._store, self._id, saved.day, view, actions, panel.split("/") if panel else (), form, *who
        )

    def retyped(self, saved: Saved[Any]) -> Form:
        if not (saved.redo and self._rights.retypes(saved)):
            return Form()
        view = self._host.view(saved.state, self._viewer, "")
        return self._host.retyped(view, self._host.kind.decode(saved.undone))
