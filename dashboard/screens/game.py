"""The game named in the address, whichever it is."""

import streamlit as st

from dashboard import routes, ui
from db import lobby


def show() -> None:
    game = lobby.heading(ui.store(), st.query_params.get("id", ""))
    if game.origin == "imported":
        routes.go("story", id=game.id)
    if game.kind == "espinas":
        from dashboard.screens.espinas.play import show as play
    else:
        from dashboard.screens.spirit.play import show as play
    play(game.id)
