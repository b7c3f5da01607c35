"""The table on a Streamlit page: one component, in a fragment so that a tap reruns nothing else."""

import threading
from functools import cache, partial
from typing import Any

import streamlit as st

from dashboard.shell import i18n, routes, ui
from dashboard.table.rendering import compile_all
from dashboard.table.sitting import Sitting
from engine.errors import VeladaError

KEY = "table"
_mount = ui.component("table")


def show(kind: str, game_id: str, page: str = "") -> None:
    sitting = st.session_state.get(ui.SITTING)
    if sitting is None or (sitting.id, sitting.page) != (game_id, page):
        sitting = st.session_state[ui.SITTING] = Sitting(ui.store(), kind, game_id, page)
    _go_on(sitting)
    # Drawn out here the first time, where the page can say what is wrong with the data.
    _table(sitting, [sitting.draw()])
    _warm_up()


@st.fragment
def _table(sitting: Sitting, drawn: list[dict[str, Any]]) -> None:
    _go_on(sitting)
    try:
        data = drawn.pop() if drawn else sitting.draw()
    except VeladaError:
        st.rerun()
    _mount(key=KEY, data=data, on_tap_change=partial(_tapped, sitting))


def _tapped(sitting: Sitting) -> None:
    with i18n.speaking(i18n.language()):  # asked of the session once, not for every word
        sitting.hear(st.session_state[KEY]["tap"])


def _go_on(sitting: Sitting) -> None:
    if sitting.leaving:
        (address, notice), sitting.leaving = sitting.leaving, None
        if notice:
            ui.notify(notice.text, notice.style)
        routes.go_to(address)


@cache
def _warm_up() -> None:
    threading.Thread(target=compile_all, daemon=True).start()
