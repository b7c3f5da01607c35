"""The Data page: plays in and out, and backups."""

from importlib import import_module

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t

# Each is imported when it is opened: other pages use this folder's forms, and need none of its readers.
_PARTS = {"add": "by_hand", "import": "importing", "export": "exporting", "backups": "backups"}


def show() -> None:
    ui.store()  # a damaged database is said before anything is typed
    ui.heading(t("page.data"))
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
        import_module(f"{__name__}.{_PARTS[part]}").show()
