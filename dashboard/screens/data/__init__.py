"""The Data page: plays in and out, and backups."""

from importlib.metadata import version

import streamlit as st

from dashboard.screens.data import backups, by_hand, exporting, importing
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.sqlite import second_folder

_PARTS = {"add": by_hand.show, "import": importing.show, "export": exporting.show, "backups": backups.show}


def show() -> None:
    folder = ui.store().folder  # a damaged database is said before anything is typed
    ui.heading(t("page.data"))
    above = st.empty()
    asked = st.query_params.get("part", "")
    part = ui.choice(
        t("data.parts"),
        {name: t(f"data.part.{name}") for name in _PARTS},
        "data-part",
        asked if asked in _PARTS else "add",
        label_visibility="collapsed",
        on_change=lambda: st.query_params.update(part=st.session_state["data-part"]),
    )
    with st.container(key=f"data-{part}"):
        _PARTS[part]()
    if second_folder.is_failing(folder):  # Asked last, since the part may just have tried again.
        with above:
            ui.say(t("data.second.failing"), "warning")
    ui.say(t("data.about", version=version("velada"), path=folder), "quiet")
