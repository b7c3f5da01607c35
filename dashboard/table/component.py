"""Mounts the play screen on a Streamlit page. From then on it uses the websocket, and causes no rerun."""

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.table.sitting import HOSTS
from db.games import log


def show(kind: str, game_id: str, page: str = "") -> None:
    if leaving := st.session_state.pop("leaving", None):
        if leaving["notice"]:
            ui.notify(leaving["notice"])
        routes.go_to(leaving["go"])
    log.load(ui.store(), HOSTS[kind].kind, game_id)  # If it is damaged, the page offers a backup.
    ui.component("mountPlay")(key="table", data={"game": game_id, "page": page}, on_leave_change=_leave)


def _leave() -> None:
    st.session_state["leaving"] = st.session_state["table"]["leave"]
