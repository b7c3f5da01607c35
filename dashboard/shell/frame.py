"""What surrounds every page: its language, the menu and notices."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import uuid4

import streamlit as st
from markupsafe import Markup
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboard.shell import i18n, routes, ui
from dashboard.shell.i18n import t
from engine.text import LANGUAGES

CHOSEN, DETECTED, WATCHED, LATER = "chosen-language", "detected-language", "watched", "later"
MENU = ("history", "charts", "journey", "players", "more")
SETUPS = ("espinas", "spirit")  # their menu is only the way home

# It draws nothing. Its trigger is how static/js/streamlit_pages.js has the whole page run again.
_rerun = ui.component("mountRerun")
# Nor does this one. Its trigger brings the half-typed text that static/js/boxes.js has kept.
_boxes = ui.component("mountBoxes")


def prepare() -> None:
    if DETECTED not in st.session_state:
        accepted = f"{st.context.locale or ''},{st.context.headers.get('Accept-Language', '')}"
        st.session_state[DETECTED] = i18n.preferred(st.context.cookies.get(i18n.COOKIE), accepted)
    i18n.follow(_language)  # for callbacks, which run before the page


@contextmanager
def around(page: str) -> Iterator[None]:
    _rerun(key="rerun", on_rerun_change=lambda: None)
    st.session_state.pop(WATCHED, None)
    st.session_state.pop(LATER, None)
    if page != "game":
        # Streamlit would import pandas to look at any data but a dict or a list.
        ui.restore(_boxes(key="boxes", data={"page": page}, on_texts_change=lambda: None).texts or {})
        _menu(page)
    # Always one element, so that a notice does not shift and redraw the forms below it.
    with st.empty():
        if pending := st.session_state.pop(ui.NOTICE, None):
            ui.notice(*pending)
    with i18n.speaking(i18n.language()):
        yield
    _mark(page)
    if draw := st.session_state.pop(LATER, None):
        draw()


def later(draw: Callable[[], None]) -> None:
    """Keep a place for what can be drawn once the page is in use, so that the launch need not wait for it."""
    place = st.container()

    def fill() -> None:
        with place:
            draw()

    st.session_state[LATER] = fill


def watch(game_id: str | None, etag: str = "") -> None:
    """Draw this page again when the etag of that game changes, or with "" that of the unfinished games."""
    watched = Markup(' data-watched="{}" data-etag="{}"').format(game_id, etag)
    st.session_state[WATCHED] = "" if game_id is None else watched


def _language() -> str | None:
    if get_script_run_ctx(suppress_warning=True) is None:
        return None
    return str(st.session_state.get(CHOSEN) or st.session_state.get(DETECTED) or "en")


def _choose() -> None:
    st.session_state[CHOSEN] = st.session_state["language"]


def _menu(page: str) -> None:
    with ui.row("menu"):
        routes.link("home", "Velada")
        if page in SETUPS:
            return
        for name in MENU:
            routes.link(name, t(f"page.{name}"))
        codes = {code: code.upper() for code in LANGUAGES}
        ui.choice(
            t("common.language"),
            codes,
            "language",
            i18n.language(),
            on_change=_choose,
            label_visibility="collapsed",
        )
        st.html(str(ui.theme_switch() + ui.dimmer()), width="content")


def _mark(page: str) -> None:
    """The end of the page. The browser's script reads it, and the browser tests wait for it."""
    mark = Markup(
        '<span id="drawn" data-run="{}" data-page="{}" lang="{}" data-chosen="{}" data-saved="{}" '
        'data-unsaved="{}"{}></span>'
    )
    chosen, saved = st.session_state.get(CHOSEN, ""), json.dumps(st.session_state.pop(ui.SAVED, []))
    watched = st.session_state.get(WATCHED, "")
    ui.html(mark.format(uuid4().hex, page, i18n.language(), chosen, saved, t("common.brought_back"), watched))
