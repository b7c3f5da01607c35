"""The Decks page. It reads decks and never a game, so it cannot spoil one."""

import streamlit as st
from markupsafe import Markup

from dashboard.screens.decks import card_form, deck, importing, naming, shelf
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.decks import library


def show() -> None:
    every = library.all_decks(ui.store())
    wanted, task = st.query_params.get("deck"), st.query_params.get("do")
    opened = next((one for one in every if one.id == wanted), None)
    if wanted and not opened:
        ui.notice(t("error.no_such_deck"))
        shelf.show(every)
    elif task == "import":
        importing.show(opened if opened and not opened.starter else None)
    elif task == "new":
        naming.new(opened)
    elif opened is None:
        shelf.show(every)
    elif task == "card" and not opened.starter:
        card_form.show(opened)
    elif task == "settings" and not opened.starter:
        naming.settings(opened)
    else:
        deck.show(opened)
    # When this changes, the browser's script scrolls back to the top.
    here = (wanted, task, st.session_state.get(card_form.ADDED))
    ui.html(Markup('<span data-place="{} {} {}"></span>').format(*here))
