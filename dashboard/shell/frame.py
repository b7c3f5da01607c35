"""What surrounds every page: its language, the menu and notices."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from markupsafe import Markup
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboard.shell import i18n, routes, ui
from dashboard.shell.i18n import t
from engine.text import LANGUAGES

CHOSEN, DETECTED, COOKIE = "chosen-language", "detected-language", "velada-language"
MENU = ("history", "charts", "journey", "decks", "players", "rulings", "data")


def prepare() -> None:
    if DETECTED not in st.session_state:
        accepted = st.context.headers.get("Accept-Language", "").split(",")
        tags = [
            st.context.cookies.get(COOKIE),
            st.context.locale,
            *(a.split(";")[0].strip() for a in accepted),
        ]
        st.session_state[DETECTED] = next(filter(None, map(i18n.supported, tags)), "en")
    i18n.follow(_language)  # for callbacks, which run before the page


@contextmanager
def around(page: str) -> Iterator[None]:
    if page != "game":
        _menu()
    # Always one element, so that a notice does not shift and redraw the forms below it.
    with st.empty():
        if pending := st.session_state.pop(ui.NOTICE, None):
            ui.notice(*pending)
    with i18n.speaking(i18n.language()):
        yield
    _mark(page)


def _language() -> str | None:
    if get_script_run_ctx(suppress_warning=True) is None:
        return None
    return str(st.session_state.get(CHOSEN) or st.session_state.get(DETECTED) or "en")


def _choose() -> None:
    st.session_state[CHOSEN] = st.session_state["language"]


def _menu() -> None:
    with ui.row("menu"):
        routes.link("home", "Velada")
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
        st.html(str(ui.dimmer()), width="content")


def _mark(page: str) -> None:
    """The last thing drawn. The browser's script reads it, and the browser tests wait for it."""
    st.session_state["runs"] = runs = st.session_state.get("runs", 0) + 1
    mark = Markup('<span id="drawn" data-run="{}" data-page="{}" lang="{}" data-chosen="{}"></span>')
    ui.html(mark.format(runs, page, i18n.language(), st.session_state.get(CHOSEN, "")))
