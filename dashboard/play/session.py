"""One screen's part in one game: it handles a request, and answers with what is true now."""

from dataclasses import replace
from random import Random
from typing import Any

from dashboard.play import hub, render, templates
from dashboard.play.games import GAME_UIS
from dashboard.play.permissions import OWNER, Role
from dashboard.play.protocol import Clash, Form, Request, Update
from dashboard.play.spec import Arguments, Notice, ScreenContext
from dashboard.shell.i18n import explain, t
from db.games import levels, log
from db.games.log import Saved, Step
from db.sqlite.store import Store
from engine.actions import TABLE, Action, chosen
from engine.errors import VeladaError


class PlaySession:
    def __init__(self, store: Store, kind: str, game_id: str, role: Role = OWNER) -> None:
        self.id, self.role = game_id, role
        self._store, self._ui, self._rng = store, GAME_UIS[kind], Random()
        self._request = Request()  # the last one, which says what the screen has open
        self._notice: Notice | None = None
        self._etag: tuple[object, ...] = ("",)  # what the last update was rendered from
        self._retyped_at = self._shown_phase = ""

    def handle(self, request: Request) -> Update:
        self._request, update, saved = request, Update(answers=request.id), None
        if not request.quiet:
            self._notice = None
        try:
            if request.oversize:
                raise VeladaError("request_too_long")
            if request.kind == "command":
                self._run_command(request, update)
            elif request.kind == "go":
                self._leave(request, update)
            elif request.kind != "show":
                saved = self._take_step(request, update)
        except VeladaError as error:
            # If it was sent twice, the step that made it stale may be its own.
            unsure = error.key == "stale" and request.again
            self._notice = Notice(t("play.reconnected"), "done") if unsure else Notice(explain(error))
            if isinstance(error, Clash):
                update.refill = error.both
        if not update.go:
            update.html = self._render(hub.presence(), saved or self._load())
        return update

    def refresh(self, force: bool = False) -> Update | None:
        """An update that nobody asked for here, if anything has changed since the last."""
        presence, saved = hub.presence(), self._load()
        if self._etag_of(presence, saved) == self._etag and not force:
            return None
        if self._etag[0] != saved.version:
            self._notice = None
        return Update(html=self._render(presence, saved))

    def _load(self) -> Saved[Any]:
        return log.load(self._store, self._ui.game_type, self.id)

    def _context(self, saved: Saved[Any]) -> ScreenContext[Any]:
        return render.context(self._store, self._ui, self.role, saved, self._request)

    def _etag_of(self, presence: int, saved: Saved[Any]) -> tuple[object, ...]:
        if not saved.state.result:
            return saved.version, presence
        # An ending also shows two things that can change without a step.
        drawn = levels.drawn_after(self._store, self.id)
        return saved.version, presence, drawn, render.next_game(self._store, self.role, saved)

    def _render(self, presence: int, saved: Saved[Any]) -> str:
        ctx, asked = self._context(saved), self._ui.panel(self._request.panel)
        self._etag = self._etag_of(presence, saved)
        if not ctx.panel:
            if asked and asked.secret and self.role.seat is TABLE:
                self._notice = self._notice or Notice(t("play.hidden_again"), "done")
            self._request.panel = ""
        self._request.version = self._request.version or saved.version
        self._request.phase_id = self._request.phase_id or saved.phase_id
        html = render.render(
            self._ui,
            self.role,
            saved,
            ctx,
            notice=self._notice,
            arrived=self._shown_phase != saved.phase_id,  # An animation plays only on arrival.
            retypable=self._retyped_at != saved.version and any(self._undone_words(saved).fields.values()),
        )
        self._shown_phase = saved.phase_id
        if self._notice and "fleeting" in self._notice.style:
            self._notice = None
        if not saved.state.result:
            templates.warm_up(saved.state.lang)
        return html

    def _take_step(self, request: Request, update: Update) -> Saved[Any]:
        action: Action | None = None
        panel, was_over = "", False

        def decide(saved: Saved[Any]) -> Step:
            nonlocal action, panel, was_over
            ctx, was_over = self._context(saved), bool(saved.state.result)
            candidates = ctx.actions(request.name.partition(" ")[0]) if request.kind == "move" else []
            if _is_stale(request, saved, candidates):
                raise VeladaError("stale")
            if request.kind != "move":
                mine = replace(saved, undo=self.role.undo(self._ui, saved), redo=self.role.redo(saved))
                return log.rewound(mine, request.kind)
            action = chosen(candidates, request.name)
            panel = self._ui.next_panel(action, ctx.panel)
            move = action.move(self._rng, saved.undone_draws, **self._arguments(ctx, action))
            return action.spec.id, move(saved.state)

        saved = log.take(self._store, self._ui.game_type, self.id, decide, self.role.seat)
        hub.broadcast(self.id)
        self._request = Request(version=saved.version, phase_id=saved.phase_id, panel=panel)
        if action:
            update.saved = bool(action.spec.fields) or action.name in self._ui.forms
            if action.spec.merges and not request.panel:  # Its box stays, and looks no different.
                self._notice = Notice(t("play.saved"), "done")
        elif request.kind == "undo":
            if seen := self._ui.game_type.reveals(saved.redo or ""):
                self._notice = Notice(t("play.already_seen", what=t(f"seen.{seen}")), "done")
            # An undone ending goes face down again, and a phone's words stay off a shared screen.
            if not was_over and saved.redo_author == self.role.seat:
                self._retype(saved, update)
        return saved

    def _arguments(self, ctx: ScreenContext[Any], action: Action) -> Arguments:
        if read := self._ui.forms.get(action.name):
            return read(ctx, action)
        fields = action.spec.fields.items()
        return {name: ctx.form.number(name) if kind is int else ctx.form[name] for name, kind in fields}

    def _undone_words(self, saved: Saved[Any]) -> Form:
        if not (saved.redo and self.role.may_retype(saved)):
            return Form()
        view = self._ui.view(saved.state, self.role.seat, "")
        return self._ui.retyped(view, self._ui.game_type.decode(saved.undone))

    def _retype(self, saved: Saved[Any], update: Update) -> None:
        """Put the undone step's words back into their boxes, on this screen alone."""
        self._retyped_at, update.refill = saved.version, self._undone_words(saved)

    def _run_command(self, request: Request, update: Update) -> None:
        saved, command = self._load(), self._ui.command(request.name)
        if request.phase_id != saved.phase_id and not (command and command.any_time):
            raise VeladaError("stale")
        if request.name == "retype":
            self._retype(saved, update)
            return
        if not (command and self.role.may_run(self._ui, request.name)):
            raise VeladaError("not_now")
        done = command.run(self._context(saved), request.name.partition("/")[2])
        hub.broadcast(self.id)
        self._request = Request(version=saved.version, phase_id=saved.phase_id, panel=done.panel)
        if done.address:
            update.go, update.notice = done.address, done.notice.text if done.notice else ""
        else:
            self._notice = done.notice
            update.saved = bool(request.panel) and not command.any_time

    def _leave(self, request: Request, update: Update) -> None:
        """A form that has no panel to wait in, such as a phone's write-up, is saved on the way out."""
        saved, form = self._load(), request.form
        if self.role.guest and not (
            request.name and request.name == render.next_game(self._store, self.role, saved)
        ):
            raise VeladaError("not_now")
        if not request.panel and any(form[name] != was for name, was in form.was.items()):
            actions = self._context(saved).actions(form.name.partition(" ")[0])
            if any(action.spec.merges for action in actions):
                self._take_step(request.model_copy(update={"kind": "move", "name": form.name}), update)
        update.go = request.name


def _is_stale(request: Request, saved: Saved[Any], candidates: list[Action]) -> bool:
    """A move that merges, or that players make together, still stands after another screen's step."""
    if request.phase_id != saved.phase_id:
        return True
    # One that is sent again may have been made already, and undone since.
    stands = any(each.spec.merges or (each.spec.together and not request.again) for each in candidates)
    return request.version != saved.version and not stands
