"""Mounts the play screen on a Streamlit page. From then on it uses the websocket, and causes no rerun."""

import streamlit as st

from dashboard.shell import routes, ui
from db.games import log
from db.games.registry import GAME_TYPES


def leave_if_asked() -> None:
    """Call this before looking for the game, which the play screen may just have deleted."""
    if leaving := st.session_state.pop("leaving", None):
        if leaving["notice"]:
            ui.notify(leaving["notice"])
        routes.go_to(leaving["go"])


def show(kind: str, game_id: str, panel: str = "") -> None:
    log.load(ui.store(), GAME_TYPES[kind], game_id)  # If it is damaged, the page offers a backup.
    ui.component("mountPlay")(key="play", data={"game": game_id, "panel": panel}, on_leave_change=_leave)


def _leave() -> None:
    st.session_state["leaving"] = st.session_state["play"]["leave"]
