"""What each address draws, and the plain word that stands in for it when the data is at fault."""

from importlib import import_module

import streamlit as st

from dashboard.shell import frame, routes, ui
from dashboard.shell.i18n import explain, t
from db.games.recovery import DAMAGE, suspecting_damage
from engine.errors import VeladaError

# A page's module has its name, but for these. Each is imported when it is first opened.
MODULES = {"espinas": "espinas.setup", "spirit": "spirit.setup", "journey": "spirit.journey"}


def show(page: str) -> None:
    with frame.around(page):
        try:
            with suspecting_damage(), st.container(key=f"page-{page}"):
                _screen(MODULES.get(page, page))
        except VeladaError as error:
            _trouble(error, page)


def _screen(module: str) -> None:
    import_module(f"dashboard.screens.{module}").show()


def _trouble(error: VeladaError, page: str) -> None:
    ui.notice(explain(error))
    if error.key in DAMAGE:
        import_module("dashboard.screens.recovery").show(error)
    with ui.row():
        if error.key.startswith("db_"):
            ui.button(t("common.try_again"), "try-again")
        if page == "game":
            routes.link("home", t("page.home"))
