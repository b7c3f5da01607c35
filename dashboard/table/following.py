"""How a screen follows what other screens do.

room.js asks a plain route for the page's version, and presses a hidden button when that has changed.
A Streamlit fragment on a timer would redraw twice a second, and its runs race with taps.
"""

from contextlib import suppress

import streamlit as st
from markupsafe import Markup

from dashboard.shell import ui
from db.games import lobby, log
from engine.errors import VeladaError


def follow(game_id: str, version: str, awake: bool = False, beside: Markup | str = "") -> None:
    """`game_id` is empty for the list of unfinished games. `version` is the one that this page drew."""
    mark = Markup('<span id="follows" data-game="{}" data-version="{}" data-awake="{}"></span>')
    st.html(str(mark.format(game_id, version, awake) + beside), width="content")
    ui.button("↻", "catch-up")


def list_version(unfinished: list[lobby.Heading]) -> str:
    return " ".join(game.id for game in unfinished)


def current_version(game_id: str) -> str | None:
    """None while the database cannot say. The next tap tells the table why."""
    with suppress(VeladaError):
        if game_id:
            return log.version(ui.store(), game_id)
        return list_version(lobby.unfinished(ui.store()))
    return None
