"""One screen's hold on one game: it hears a tap, and answers with what is true now."""

from dataclasses import replace
from random import Random
from typing import Any

from dashboard.shell.i18n import explain, t
from dashboard.table import inviting, news, rights
from dashboard.table.espinas.host import ESPINAS_TABLE
from dashboard.table.host import Host, Notice, Sight
from dashboard.table.outlook import Outlook
from dashboard.table.rendering import warm_up
from dashboard.table.spirit.host import SPIRIT_TABLE
from dashboard.table.tap import Clash, Tap, Update
from db.games import log
from db.games.log import Saved, Step
from db.sqlite.store import Store
from engine.actions import TABLE, Viewer, chosen
from engine.errors import VeladaError

HOSTS: dict[str, Host[Any]] = {host.kind.name: host for host in (ESPINAS_TABLE, SPIRIT_TABLE)}


class Sitting:
    def __init__(
        self,
        store: Store,
        kind: str,
        game_id: str,
        page: str = "",
        viewer: Viewer = TABLE,
        guest: bool = False,
    ) -> None:
        """`page` is a panel that stands in for the whole game, as Polish does."""
        self._store, self._host, self.viewer = store, HOSTS[kind], viewer
        self._rights = rights.Rights(self._host, viewer, guest or viewer is not TABLE)
        self.id, self.page = game_id, page
        self._outlook = Outlook(store, game_id, self._rights, page)
        self.stamp = ""  # of the last picture
        self._rng = Random()
        self._tap = Tap()
        self._notice: Notice | None = None
        self._retyped_at = self._shown_moment = ""

    def handle(self, tap: Tap) -> Update:
        self._tap, update, saved = tap, Update(answers=tap.id), None
        if not tap.quiet:
            self._notice = None
        try:
            if tap.oversize:
                raise VeladaError("tap_too_long")
            if tap.kind == "errand":
                self._errand(tap, update)
            elif tap.kind == "go":
                self._leave(tap, update)
            elif tap.kind != "show":
                saved = self._step(tap, update)
        except VeladaError as error:
            unsure = error.key == "stale" and tap.again  # the first sending may have been that very step
            self._notice = Notice(t("table.line_dropped"), "done") if unsure else Notice(explain(error))
            if isinstance(error, Clash):
                update.refill = error.both
        if not update.go:
            update.html = self._picture(news.mark(), saved or self._load())
        return update

    def refresh(self, force: bool = False) -> Update | None:
        """Nobody tapped here. What was said of an earlier step is not left on the screen."""
        mark, saved = news.mark(), self._load()
        if self._stamp(mark, saved) == self.stamp and not force:
            return None
        if not self.stamp.startswith(saved.version):
            self._notice = None
        return Update(html=self._picture(mark, saved))

    def _stamp(self, mark: str, saved: Saved[Any]) -> str:
        return saved.version + (news.afterword(self._store, self.id) if saved.state.result else "") + mark

    def _picture(self, mark: str, saved: Saved[Any]) -> str:
        sight = self._outlook.sight(saved, self._tap)
        self.stamp = self._stamp(mark, saved)
        if not sight.panel:
            if self._outlook.is_secret(self._tap.panel) and self.viewer is TABLE:
                self._notice = self._notice or Notice(t("table.hidden_again"), "done")
            self._tap.panel = ""
        html = self._outlook.draw(
            saved,
            sight,
            notice=self._notice,
            secret=self._outlook.is_secret(self._tap.panel),
            arrived=self._shown_moment != saved.moment,  # an entrance is staged once
            retypable=self._retyped_at != saved.version and any(self._outlook.retyped(saved).fields.values()),
        )
        self._shown_moment = saved.moment
        if self._notice and "fleeting" in self._notice.style:
            self._notice = None
        if not saved.state.result:
            warm_up(saved.state.lang)
        return html

    def _load(self) -> Saved[Any]:
        return log.load(self._store, self._host.kind, self.id)

    def _step(self, tap: Tap, update: Update) -> Saved[Any]:
        name, panel, was_over, author = tap.name.partition(" ")[0], "", False, self.viewer

        def decide(saved: Saved[Any]) -> Step:
            nonlocal panel, was_over, author
            was_over = bool(saved.state.result)
            sight = self._outlook.sight(saved, self._tap)
            if tap.moment != saved.moment or not (tap.version == saved.version or self._shared(sight, tap)):
                raise VeladaError("stale")
            if tap.kind != "move":
                author = rights.credited(saved) if tap.kind == "undo" and not saved.redo else TABLE
                mine = replace(saved, undo=self._rights.undo(saved), redo=self._rights.redo(saved))
                return log.rewound(mine, tap.kind)
            action = chosen(sight.actions(name), tap.name)
            read, panel = self._host.readers.get(name), self._host.then(action, sight.panel)
            return log.played(saved, action.move(self._rng, **(read(sight, action) if read else {})))

        saved = log.take(self._store, self._host.kind, self.id, decide)
        rights.credit(saved, author)
        news.tell(self.id)
        self._tap = Tap(id=tap.id, version=saved.version, moment=saved.moment, panel=panel)
        update.saved = name in self._host.readers
        # An undone ending goes face down again, and a phone's words are not put on the table unasked.
        if tap.kind == "undo" and not was_over and author == self.viewer:
            self._retype(saved, update)
        if self.page:
            update.go = f"/story?id={self.id}"
        elif name in self._host.writings and not tap.panel:  # its box stays, and looks no different
            self._notice = Notice(t("table.saved"), "done")
        return saved

    def _shared(self, sight: Sight[Any], tap: Tap) -> bool:
        """Whether it stands after another screen's step. One sent again may have been undone since."""
        name = tap.name.partition(" ")[0] if tap.kind == "move" else ""
        return name in self._host.writings or (not tap.again and any(a.together for a in sight.actions(name)))

    def _retype(self, saved: Saved[Any], update: Update) -> None:
        """What the undone step held returns to its boxes, on this screen alone."""
        self._retyped_at = saved.version
        update.refill = self._outlook.retyped(saved)

    def _errand(self, tap: Tap, update: Update) -> None:
        saved, (name, _, subject) = self._load(), tap.name.partition("/")
        if name in inviting.ERRANDS and not self._rights.guest:  # whatever the game has done meanwhile
            inviting.run(self._store, self.id, name, subject)
            if name == "invite":
                self._tap = Tap(id=tap.id, version=saved.version, moment=saved.moment, panel=inviting.PANEL)
            return
        if tap.moment != saved.moment:
            raise VeladaError("stale")
        if tap.name == "retype":
            self._retype(saved, update)
            return
        if name not in self._host.errands or not self._rights.runs(name):
            raise VeladaError("not_now")
        done = self._host.errands[name](self._outlook.sight(saved, self._tap), subject)
        news.tell(self.id)
        update.saved = bool(tap.panel)  # an errand's boxes are in its panel
        self._tap = tap.model_copy(update={"panel": tap.panel if done.stays else ""})
        if done.address:
            update.go, update.notice = done.address, done.notice.text if done.notice else ""
        else:
            self._notice = done.notice

    def _leave(self, tap: Tap, update: Update) -> None:
        """Words that have no panel to wait in, such as the epilogue, are saved on the way out."""
        if self._rights.guest and not (tap.name and tap.name == self._outlook.next_game(self._load())):
            raise VeladaError("not_now")
        typed = any(tap.form[name] != was for name, was in tap.form.was.items())
        if typed and not tap.panel and tap.form.name.partition(" ")[0] in self._host.writings:
            self._step(tap.model_copy(update={"kind": "move", "name": tap.form.name}), update)
        update.go = tap.name
