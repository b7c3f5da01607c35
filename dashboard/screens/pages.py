"""What each address draws, and the plain word that stands in for it when the data is at fault."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from dashboard.screens import health, home
from dashboard.shell import frame, routes, ui
from dashboard.shell.i18n import explain, t
from db.games.recovery import DAMAGE, suspecting_damage
from engine.errors import VeladaError


def prepare() -> None:
    """Open the database before the first page asks for it. That page reports any trouble."""
    with suppress(VeladaError):
        ui.store()


def show(page: str) -> None:
    with frame.around(page):
        top = None if page in ("game", *frame.SETUPS) else st.empty()
        try:
            with suspecting_damage(), st.container(key=f"page-{page}"):
                (home.show if page == "home" else _other(page))()
        except VeladaError as error:
            _trouble(error, page)
            return
    if top is not None and not st.session_state.pop(health.SAID, False):
        health.show(top)  # Last, so that no page waits for the check.


def _other(page: str) -> Callable[[], None]:
    from dashboard.screens.others import SCREENS  # Late, so that the launch waits only for Home.

    return SCREENS[page]


def _trouble(error: VeladaError, page: str) -> None:
    ui.notice(explain(error))
    if error.key in DAMAGE:
        from dashboard.screens import recovery  # Late, for the same reason.

        recovery.show(error)
    with ui.row():
        if error.key.startswith("db_"):
            ui.button(t("common.try_again"), "try-again")
        if page == "game":
            routes.link("home", t("page.home"))
