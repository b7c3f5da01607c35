"""One screen's hold on one game: its moves, private panels, undo, and following other screens."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.table.following import follow
from db.games import log
from db.games.kind import Kind, S

T = TypeVar("T")
PANEL, JUST_SAVED = "panel", "just-saved"


class Sitting(Generic[S]):
    """`moment` names the point of play. Half-typed text and an open panel last while it stays the same."""

    def __init__(self, kind: Kind[S], game_id: str, moment: Callable[[S], object]) -> None:
        self._kind = kind
        # A tap hands over what it saved, which spares the page a second replay.
        saved: log.Saved[S] | None = st.session_state.pop(JUST_SAVED, None)
        self._saved = saved if saved and saved.id == game_id else log.load(ui.store(), kind, game_id)
        self.id, self.step, self.day = game_id, self._saved.step, self._saved.day
        self._moment = f"{game_id}-{moment(self._saved.state)}"
        opened_at, self.panel, self.subject = st.session_state.get(PANEL, (None, "", None))
        if opened_at != self._moment:
            close_panel()
            self.panel, self.subject = "", None

    def see(self, view: Callable[[S], T]) -> T:
        """Screens pass the game's public view. Anything more belongs in a panel that warned first."""
        return view(self._saved.state)

    def key(self, name: str) -> str:
        """For a form or a field. A step made on another screen leaves its text alone."""
        return f"{name}-{self._moment}"

    def typed(self, name: str, default: Any = "") -> Any:
        return st.session_state.get(self.key(name), default)

    def button(
        self,
        label: str,
        key: str,
        move: Callable[..., Sequence[Any]],
        late: Callable[[], Mapping[str, Any]] = dict,
        *,
        then: tuple[str, Any] | None = None,
        **options: Any,
    ) -> None:
        """A tap makes the move, with what `late` reads from the fields, and opens the panel `then`."""

        def tap() -> None:
            self._step(log.play, partial(move, **late()))
            if then:
                st.session_state[PANEL] = (self._moment, *then)

        ui.button(label, f"{key}-{self.step}", on_click=ui.guarded(tap), **options)

    def pills(self, label: str, key: str, moves: Mapping[str, Callable[..., Sequence[Any]]]) -> None:
        """A long row of like moves, by their labels. One widget draws much faster than as many buttons."""
        key = f"{key}-{self.step}"

        def tap() -> None:
            chosen, st.session_state[key] = st.session_state[key], None  # a refused one can be tapped again
            if chosen is not None:
                self._step(log.play, moves[chosen])

        ui.choice(label, {name: name for name in moves}, key, on_change=ui.guarded(tap))

    def opener(self, label: str, panel: str, subject: Any = None, **options: Any) -> None:
        """A tap opens a panel, on this screen alone. Its contents are not sent until then."""
        opened = {PANEL: (self._moment, panel, subject)}
        key = f"open-{panel}-{subject}"
        ui.button(label, key, on_click=st.session_state.update, args=(opened,), **options)

    def closer(self, label: str = "", **options: Any) -> None:
        ui.button(label or t("common.back"), "close", on_click=close_panel, shortcut="Esc", **options)

    def toolbar(self, panels: Mapping[str, tuple[str, str]]) -> None:
        """Home, undo, redo and the dimmer, with a button for each of `panels`: name -> (label, shortcut)."""
        with ui.row("toolbar"):
            routes.link("home", "Velada")
            self._rewind(log.undo, "undo", self._saved.undo, "Z")
            if self._saved.redo:
                self._rewind(log.redo, "redo", self._saved.redo, "Y")
            for panel, (label, shortcut) in panels.items():
                self.opener(label, panel, shortcut=shortcut, type="tertiary")
            follow(self.id, self._saved.version, awake=self._saved.state.result is None, beside=ui.dimmer())

    def _step(self, action: Callable[..., object], *arguments: Any) -> None:
        st.session_state[JUST_SAVED] = action(ui.store(), self._kind, self.id, self.step, *arguments)
        close_panel()

    def _rewind(self, action: Callable[..., object], name: str, move: str | None, shortcut: str) -> None:
        # The label names the kind of move and never its contents.
        label = t(f"common.{name}", move=t(f"move.{move}")) if move else t("common.nothing_to_undo")
        tap, key = ui.guarded(partial(self._step, action)), f"{name}-{self.step}"
        ui.button(label, key, on_click=tap, disabled=not move, shortcut=shortcut, type="tertiary")


def leave() -> None:
    """On any other page. A reveal never waits for whoever comes back."""
    close_panel()
    st.session_state.pop(JUST_SAVED, None)


def close_panel() -> None:
    st.session_state.pop(PANEL, None)
