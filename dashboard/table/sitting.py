"""One screen's hold on one game: it hears a tap, and draws what is true now."""

from contextlib import suppress
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any
from uuid import uuid4

from pydantic import ValidationError

from dashboard.shell.i18n import explain, t
from dashboard.table import news
from dashboard.table.espinas.host import ESPINAS_TABLE
from dashboard.table.host import Host, Notice, Sight
from dashboard.table.rendering import render
from dashboard.table.spirit.host import SPIRIT_TABLE
from dashboard.table.tap import Clash, Form, Tap
from db.games import log
from db.games.log import Saved, Step
from db.sqlite.store import Store
from engine.actions import TABLE, Viewer, chosen
from engine.errors import VeladaError

HOSTS: dict[str, Host[Any]] = {host.kind.name: host for host in (ESPINAS_TABLE, SPIRIT_TABLE)}


class Sitting:
    def __init__(self, store: Store, kind: str, game_id: str, page: str = "", viewer: Viewer = TABLE) -> None:
        """`page` is a panel that stands in for the whole game, as Polish does."""
        self._store, self._host, self._viewer = store, HOSTS[kind], viewer
        self.id, self.page = game_id, page
        self.leaving: tuple[str, Notice | None] | None = None  # the address to go to, and what to say there
        self._rng = Random()
        self._name, self._runs = uuid4().hex[:8], count()
        self._tap = Tap()
        self._notice: Notice | None = None
        self._just_saved: Saved[Any] | None = None  # spares the drawing a second read
        self._for_the_form: dict[str, Any] = {}
        self._retyped_at = ""
        self._answer: dict[str, Any] | None = None

    def hear(self, message: object) -> None:
        try:
            tap = self._tap = Tap.model_validate(message)
        except ValidationError:
            return
        if not tap.quiet:
            self._notice = None
        try:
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

    def _picture(self) -> dict[str, Any]:
        saved, self._just_saved = self._just_saved or self._load(), None
        sight = self._sight(saved)
        if self._is_secret(self._tap.panel) and not sight.panel:
            self._notice = self._notice or Notice(t("table.hidden_again"), "done")
        if not sight.panel:
            self._tap.panel = ""
        run = f"{self._name}-{next(self._runs)}"
        html = render(
            self._host,
            sight,
            run=run,
            page=self.page,
            step=saved.step,
            version=saved.version,
            moment=saved.moment,
            place=saved.moment + "".join(sight.panel[:1]),  # when it changes, the browser starts afresh
            stamp=saved.version + (news.afterword(self._store, self.id) if saved.state.result else ""),
            ended=bool(saved.state.result),
            secret=self._is_secret(self._tap.panel),
            undo=saved.undo,
            redo=saved.redo,
            retypable=self._retyped_at != saved.version and any(self._retyped(saved).fields.values()),
            notice=self._notice,
        )
        answer = {"html": html, "run": run, "answers": self._tap.id, **self._for_the_form}
        self._for_the_form = {}
        if self._notice and "fleeting" in self._notice.style:
            self._notice = None
        return answer

    def _load(self) -> Saved[Any]:
        return log.load(self._store, self._host.kind, self.id)

    def _is_secret(self, panel: str) -> bool:
        return panel.partition("/")[0] in self._host.secrets

    def _sight(self, saved: Saved[Any]) -> Sight[Any]:
        """A panel lasts for its moment, and a reveal only until the next step."""
        host, tap = self._host, self._tap
        view, panel = host.view(saved.state, self._viewer, ""), self.page or tap.panel
        current = tap.version == saved.version if self._is_secret(panel) else tap.moment == saved.moment
        if not (panel and (current or self.page) and panel in host.panels(view)):
            panel = ""
        elif self._is_secret(panel):
            view = host.view(saved.state, self._viewer, panel)
        form = tap.form if tap.moment == saved.moment else Form()
        actions = cache(partial(host.actions, saved.state, self._viewer))
        return Sight(self._store, self.id, saved.day, view, actions, panel.split("/") if panel else (), form)

    def _step(self, tap: Tap) -> None:
        name, panel, was_over = tap.name.partition(" ")[0], "", False

        def decide(saved: Saved[Any]) -> Step:
            nonlocal panel, was_over
            was_over = bool(saved.state.result)
            if tap.moment != saved.moment or (
                tap.version != saved.version and name not in self._host.writings
            ):
                raise VeladaError("stale")
            if tap.kind != "move":
                return log.rewound(saved, tap.kind)
            sight = self._sight(saved)
            action = chosen(sight.actions(name), tap.name)
            read, panel = self._host.readers.get(name), self._host.then(action)
            return log.played(saved, action.move(self._rng, **(read(sight, action) if read else {})))

        saved = self._just_saved = log.take(self._store, self._host.kind, self.id, decide)
        news.tell(self.id, "" if saved.state.result else saved.version)
        self._tap = Tap(id=tap.id, version=saved.version, moment=saved.moment, panel=panel)
        self._for_the_form = {"saved": name in self._host.readers}
        if tap.kind == "undo" and not was_over:  # an undone ending goes face down again
            self._retype(saved)
        if self.page:
            self.leaving = f"/story?id={self.id}", None
        elif tap.name in self._host.writings and not tap.panel:  # its box stays, and looks no different
            self._notice = Notice(t("table.saved"), "done")

    def _retyped(self, saved: Saved[Any]) -> Form:
        if not saved.redo:
            return Form()
        view = self._host.view(saved.state, self._viewer, "")
        return self._host.retyped(view, self._host.kind.decode(saved.undone))

    def _retype(self, saved: Saved[Any]) -> None:
        """What the undone step held returns to its boxes, on this screen alone."""
        self._retyped_at = saved.version
        self._for_the_form = {"refill": self._retyped(saved).model_dump()}

    def _errand(self, tap: Tap) -> None:
        saved = self._load()
        if tap.moment != saved.moment:
            raise VeladaError("stale")
        if tap.name == "retype":
            self._retype(saved)
            return
        name, _, subject = tap.name.partition("/")
        if name not in self._host.errands:
            raise VeladaError("not_now")
        done = self._host.errands[name](self._sight(saved), subject)
        news.tell(self.id)
        self._for_the_form = {"saved": bool(tap.panel)}  # an errand's boxes are in its panel
        self._tap = tap.model_copy(update={"panel": tap.panel if done.stays else ""})
        if done.address:
            self.leaving = done.address, done.notice
        else:
            self._notice = done.notice

    def _leave(self, tap: Tap) -> None:
        """Words that have no panel to wait in, such as the epilogue, are saved on the way out."""
        typed = any(tap.form[name] != was for name, was in tap.form.was.items())
        if typed and not tap.panel and tap.form.name in self._host.writings:
            self._step(tap.model_copy(update={"kind": "move", "name": tap.form.name}))
        self.leaving = tap.name, None
