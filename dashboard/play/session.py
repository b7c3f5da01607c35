"""One screen's part in one game: it handles a request, and answers with what is true now."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any

from dashboard.play import autosave, hub, render, templates
from dashboard.play.drafts import DRAFT_COMMANDS, Drafts
from dashboard.play.games import GAME_UIS
from dashboard.play.permissions import OWNER, Role
from dashboard.play.protocol import Clash, Form, Request, Update
from dashboard.play.spec import Arguments, Notice, ScreenContext
from dashboard.shell.i18n import explain_to, t
from db.games import levels, log
from db.games.log import Saved, Step
from db.games.steps import REDO, UNDO
from db.sqlite.store import Store
from engine.actions import TABLE, Action, chosen
from engine.errors import VeladaError


class PlaySession:
    def __init__(self, store: Store, kind: str, game_id: str, role: Role = OWNER) -> None:
        self.id, self.role = game_id, role
        self.awaited_in_next = False  # This seat is at an ending, and its table's next game waits for it.
        self._store, self._ui, self._rng = store, GAME_UIS[kind], Random()
        self._request = Request()  # the last one, which says what the screen has open
        self._drafts = Drafts(store, game_id, role.seat, "")
        self._notice: Notice | None = None
        self._etag: tuple[object, ...] = ("",)  # what the last update was rendered from
        self._shown_phase = self._shown_panel = ""

    def handle(self, request: Request) -> Update:
        update, saved = Update(answers=request.id), None
        self._drafts = Drafts(self._store, self.id, self.role.seat, request.screen, self._ui.phone_forms)
        if request.kind != "draft":
            self._request = request
        if not request.quiet:
            self._notice = None
        try:
            if request.oversize:
                raise VeladaError("request_too_long")
            saved = self._move(request, update) if request.kind == "move" else self._other(request, update)
        except VeladaError as error:
            # A move that is sent again may have succeeded the first time, so that is no error.
            unsure = error.key == "stale" and request.again
            why = explain_to(error, guest=self.role.guest)
            self._notice = Notice(t("play.reconnected"), "done") if unsure else Notice(why)
        if not update.go and (request.kind != "draft" or update.form_saved or self._notice):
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
        # An ending also shows the level drawn and the next game, which can change without a step.
        drawn = levels.drawn_after(self._store, self.id)
        return saved.version, presence, drawn, render.next_game(self._store, saved), self.awaited_in_next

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
            self._drafts,
            notice=self._notice,
            awaited_in_next=self.awaited_in_next,
            arrived=self._shown_phase != saved.phase_id,  # An animation plays only on arrival.
        )
        self._shown_phase, self._shown_panel = saved.phase_id, "/".join(ctx.panel)
        if self._notice and "fleeting" in self._notice.style:
            self._notice = None
        if not saved.state.result:
            templates.warm_up(saved.state.lang)
        return html

    def _move(self, request: Request, update: Update) -> Saved[Any]:
        """A form that the move does not use, or that is refused, becomes a draft. Nothing typed is lost."""
        typed, name = request.form, request.name.partition(" ")[0]
        moves = [move for move in self._ui.game_type.moves if move.name == name]
        uses_form = name in self._ui.forms or any(move.fields for move in moves)
        if not uses_form:
            self._keep(typed, update)
        request.form = self._drafts.with_face_down(typed)
        try:
            if not any(move.together or move.merges for move in moves):
                self._save_waiting_drafts(request, but=typed.name if uses_form else "")
            saved = self._take_step(request)
        except VeladaError as error:
            update.refill = isinstance(error, Clash)
            request.form = error.both if isinstance(error, Clash) else typed
            if uses_form and error.key != "db_locked" and not request.again:
                self._keep(request.form, update)
            raise
        if uses_form:
            update.form_saved = True
            with suppress(VeladaError):  # The step is saved, and must not look refused.
                self._drafts.discard(typed.name, from_phones=request.form is not typed)
        return saved

    def _save_waiting_drafts(self, request: Request, but: str) -> None:
        """Save the forms that save themselves, such as a Medium's readings, before play moves on."""
        waiting = [each for each in autosave.waiting(self._ui, self._drafts) if each.form != but]
        if waiting and self._load().version == request.version:
            autosave.save_all(self._ui, self._drafts, waiting)
            request.version = self._load().version

    def _other(self, request: Request, update: Update) -> Saved[Any] | None:
        if request.discard:
            self._drafts.discard(request.form.name)
        elif request.form.name and (request.kind == "draft" or not request.quiet):
            self._keep(request.form, update)
            self._save_if_ended(request.form.name, update)
        if request.kind == "command":
            self._run_command(request, update)
        elif request.kind == "go":
            if not request.name or (self.role.guest and request.name not in self._other_games()):
                raise VeladaError("not_now")
            update.go = request.name
        elif request.kind in (UNDO, REDO):
            return self._rewind(request)
        return None

    def _other_games(self) -> tuple[str, ...]:
        """The only addresses that a guest may go to."""
        earlier = render.earlier_games(self._store, self.role, self.id)
        return render.next_game(self._store, self._load()), *earlier

    def _keep(self, form: Form, update: Update) -> None:
        self._drafts.keep(form)
        update.draft_kept = True

    def _save_if_ended(self, form: str, update: Update) -> None:
        """During play it waits for the next move, or each pause in typing would be a step to undo."""
        draft = self._drafts.own(form)
        if draft and draft in autosave.waiting(self._ui, self._drafts) and self._load().state.result:
            try:
                update.refill = autosave.save(self._ui, self._drafts, draft)
            except VeladaError:
                self._request.panel = self._shown_panel  # The text stays in sight, with the reason.
                raise
            update.form_saved, self._notice = True, None

    def _rewind(self, request: Request) -> Saved[Any]:
        """The words of an undone step become a draft, until Redo brings the step itself back."""
        redone = self._undone_words(self._load())[0] if request.kind == REDO else None
        saved = self._take_step(request)
        if redone:
            self._drafts.drop_undone(redone.name)
            return saved
        self._drafts.keep_undone(*self._undone_words(saved), saved.redo_author)
        if seen := self._ui.game_type.reveals(saved.redo or ""):
            self._notice = Notice(t("play.already_seen", what=t(f"seen.{seen}")), "done")
        return saved

    def _undone_words(self, saved: Saved[Any]) -> tuple[Form, bool]:
        view = self._ui.view(saved.state, saved.redo_author, "")
        return self._ui.undone_form(view, self._ui.game_type.decode(saved.undone))

    def _take_step(self, request: Request) -> Saved[Any]:
        panel = ""

        def decide(saved: Saved[Any]) -> Step:
            nonlocal panel
            ctx = self._context(saved)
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
        return saved

    def _arguments(self, ctx: ScreenContext[Any], action: Action) -> Arguments:
        if read := self._ui.forms.get(action.name):
            return read(ctx, action)
        fields = action.spec.fields.items()
        return {name: ctx.form.number(name) if kind is int else ctx.form[name] for name, kind in fields}

    def _run_command(self, request: Request, update: Update) -> None:
        saved, command = self._load(), self._ui.command(request.name)
        if request.phase_id != saved.phase_id and not (command and command.any_time):
            raise VeladaError("stale")
        if request.name in DRAFT_COMMANDS:
            run = self._drafts.turn_face_up if request.name == "show_draft" else self._drafts.discard
            run(request.form.name)
            self._save_if_ended(request.form.name, update)
            update.refill = True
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
            update.form_saved = bool(request.panel) and not request.form.name  # A private form is then wiped.


def _is_stale(request: Request, saved: Saved[Any], candidates: list[Action]) -> bool:
    """A move that merges, or that players make together, still stands after another screen's step."""
    if request.phase_id != saved.phase_id:
        return True
    # One that is sent again may have been made already, and undone since.
    stands = any(each.spec.merges or (each.spec.together and not request.again) for each in candidates)
    return request.version != saved.version and not stands
