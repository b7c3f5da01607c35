"""One screen's hold on one game: it hears a tap, and answers with what is true now."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from dashboard.shell.i18n import explain, t
from dashboard.table import inviting, news, rights
from dashboard.table.espinas.host import ESPINAS_TABLE
from dashboard.table.host import Host, Notice, Sight
from dashboard.table.outlook import Outlook
from dashboard.table.spirit.host import SPIRIT_TABLE
from dashboard.table.tap import Clash, Tap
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
        self.leaving: tuple[str, Notice | None] | None = None  # the address to go to, and what to say there
        self._rng = Random()
        self._name, self._runs = uuid4().hex[:8], count()
        self._tap = Tap()
        self._notice: Notice | None = None
        self._just_saved: Saved[Any] | None = None  # spares the drawing a second read
        self._for_the_form: dict[str, Any] = {}
        self._retyped_at = self._shown_moment = ""
        self._answer: dict[str, Any] | None = None

    def hear(self, message: object) -> None:
        try:
            tap = self._tap = Tap.model_validate(message)
        except ValidationError:
            return
        if not tap.quiet:
            self._notice = None
        try:
            if tap.oversize:
                raise VeladaError("tap_too_long")
            if tap.kind == "errand":
                self._errand(tap)
            elif tap.kind == "go":
                self._leave(tap)
            elif tap.kind != "show":
                self._step(tap)
        except VeladaError as error:
            unsure = error.key == "stale" and tap.again  # the first sending may have been that very step
            self._notice = Notice(t("table.line_dropped"), "done") if unsure else Notice(explain(error))
            if isinstance(error, Clash):
                self._for_the_form = {"refill": error.both.model_dump()}
        self._answer = None
        if self._rights.guest:
            return  # its own line draws it, and it names no other screen's
        if self.leaving:
            news.answer(tap.screen, {"answers": tap.id, "leaving": True, **self._for_the_form})
        else:
            # Down the line at once: Streamlit takes as long again to hand the same picture to the component.
            with suppress(VeladaError):  # the next drawing says what is wrong
                self._answer = self._picture()
                news.answer(tap.screen, self._answer)

    def draw(self) -> dict[str, Any]:
        answer, self._answer = self._answer, None
        return answer or self._picture()

    def follow(self) -> dict[str, Any]:
        """Nobody tapped here. What was said of an earlier step is not left on a phone."""
        self._just_saved = self._load()
        if not self.stamp.startswith(self._just_saved.version):
            self._notice = None
        return self._picture()

    def _picture(self) -> dict[str, Any]:
        mark = news.mark()
        saved, self._just_saved = self._just_saved or self._load(), None
        sight = self._outlook.sight(saved, self._tap)
        self.stamp = (
            saved.version + (news.afterword(self._store, self.id) if saved.state.result else "") + mark
        )
        if not sight.panel:
            if self._outlook.is_secret(self._tap.panel) and self.viewer is TABLE:
                self._notice = self._notice or Notice(t("table.hidden_again"), "done")
            self._tap.panel = ""
        run = f"{self._name}-{next(self._runs)}"
        html = self._outlook.draw(
            saved,
            sight,
            run=run,
            stamp=self.stamp,
            notice=self._notice,
            secret=self._outlook.is_secret(self._tap.panel),
            arrived=self._shown_moment != saved.moment,  # an entrance is staged once
            retypable=self._retyped_at != saved.version and any(self._outlook.retyped(saved).fields.values()),
        )
        self._shown_moment = saved.moment
        answer = {"html": html, "run": run, "answers": self._tap.id, **self._for_the_form}
        self._for_the_form = {}
        if self._notice and "fleeting" in self._notice.style:
            self._notice = None
        return answer

    def _load(self) -> Saved[Any]:
        return log.load(self._store, self._host.kind, self.id)

    def _step(self, tap: Tap) -> None:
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

        saved = self._just_saved = log.take(self._store, self._host.kind, self.id, decide)
        rights.credit(saved, author)
        news.tell(self.id, "" if saved.state.result else saved.version)
        self._tap = Tap(id=tap.id, version=saved.version, moment=saved.moment, panel=panel)
        self._for_the_form = {"saved": name in self._host.readers}
        # An undone ending goes face down again, and a phone's words are not put on the table unasked.
        if tap.kind == "undo" and not was_over and author == self.viewer:
            self._retype(saved)
        if self.page:
            self.leaving = f"/story?id={self.id}", None
        elif name in self._host.writings and not tap.panel:  # its box stays, and looks no different
            self._notice = Notice(t("table.saved"), "done")

    def _shared(self, sight: Sight[Any], tap: Tap) -> bool:
        """Whether it stands after another screen's step. One sent again may have been undone since."""
        name = tap.name.partition(" ")[0] if tap.kind == "move" else ""
        return name in self._host.writings or (not tap.again and any(a.together for a in sight.actions(name)))

    def _retype(self, saved: Saved[Any]) -> None:
        """What the undone step held returns to its boxes, on this screen alone."""
        self._retyped_at = saved.version
        self._for_the_form = {"refill": self._outlook.retyped(saved).model_dump()}

    def _errand(self, tap: Tap) -> None:
        saved, (name, _, subject) = self._load(), tap.name.partition("/")
        if name in inviting.ERRANDS and not self._rights.guest:  # whatever the game has done meanwhile
            inviting.run(self._store, self.id, name, subject)
            if name == "invite":
                self._tap = Tap(id=tap.id, version=saved.version, moment=saved.moment, panel=inviting.PANEL)
            return
        if tap.moment != saved.moment:
            raise VeladaError("stale")
        if tap.name == "retype":
            self._retype(saved)
            return
        if name not in self._host.errands or not self._rights.runs(name):
            raise VeladaError("not_now")
        done = self._host.errands[name](self._outlook.sight(saved, self._tap), subject)
        news.tell(self.id)
        self._for_the_form = {"saved": bool(tap.panel)}  # an errand's boxes are in its panel
        self._tap = tap.model_copy(update={"panel": tap.panel if done.stays else ""})
        if done.address:
            self.leaving = done.address, done.notice
        else:
            self._notice = done.notice

    def _leave(self, tap: Tap) -> None:
        """Words that have no panel to wait in, such as the epilogue, are saved on the way out."""
        if self._rights.guest and not (tap.name and tap.name == self._outlook.next_game(self._load())):
            raise VeladaError("not_now")
        typed = any(tap.form[name] != was for name, was in tap.form.was.items())
        if typed and not tap.panel and tap.form.name.partition(" ")[0] in self._host.writings:
            self._step(tap.model_copy(update={"kind": "move", "name": tap.form.name}))
        self.leaving = tap.name, None
