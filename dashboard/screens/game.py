"""The game named in the address, whichever it is."""

import streamlit as st

from dashboard.shell import routes, ui
from db.games import lobby


def show() -> None:
    game_id = st.query_params.get("id", "")
    kinds = st.session_state.setdefault("kinds", {})  # a game never changes kind, so ask once
    if game_id not in kinds:
        game = lobby.heading(ui.store(), game_id)
        if game.origin == "imported":
            routes.go("story", id=game_id)
        kinds[game_id] = game.kind
    if kinds[game_id] == "espinas":
        from dashboard.screens.espinas.play import show as play
    else:
        from dashboard.screens.spirit.play import show as play
    play(game_id)
