"""The game named in the address, whichever it is."""

import streamlit as st

from dashboard.play import component, hub
from dashboard.shell import frame, routes, ui
from db.games import lobby


def show() -> None:
    component.leave_if_asked()
    game_id = st.query_params.get("id", "")
    if not game_id:
        routes.go("home")
    frame.watch(game_id, hub.etag(ui.store(), game_id))  # A game that cannot be shown may be restored.
    game = lobby.heading(ui.store(), game_id)
    if game.origin == "imported":
        routes.go("story", id=game_id)
    component.show(game.kind, game_id, st.query_params.get("panel", ""))
    frame.watch(None)
