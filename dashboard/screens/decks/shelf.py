"""Every deck, at a glance."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from dashboard.reports.deck_text import status, title
from dashboard.screens.decks import place
from dashboard.screens.game_names import game_names
from dashboard.shell import ui
from dashboard.shell.i18n import language_names, t
from dashboard.stories.tale import dotted
from db.decks import library
from db.decks.library import Deck


def show(every: Sequence[Deck]) -> None:
    ui.heading(t("page.decks"), t("decks.lead"))
    with ui.row():
        place.button(t("decks.new"), "new-deck", do="new")
        place.button(t("decks.import"), "import-deck", do="import")
    if own := [deck for deck in every if not deck.starter]:
        ui.heading(t("decks.own"), level=2)
        _tiles(own, "own")
    else:
        ui.heading(t("decks.own"), t("decks.none_yet"), 2)
    ui.heading(t("decks.starters"), t("decks.starter_lead"), 2)
    _tiles([deck for deck in every if deck.starter], "starter")


def _tiles(shown: Sequence[Deck], key: str) -> None:
    with st.container(key=f"deck-grid-{key}"):
        for deck in shown:
            cards = library.any_cards(ui.store(), deck.id)
            ready = status(cards, deck.game)
            about = t("decks.unofficial") if deck.starter else language_names()[deck.lang]
            about = dotted(game_names()[deck.game], about)
            with st.container(key=f"deck-box-{deck.id}"):
                tile = Markup('<h3>{}</h3><p class="quiet">{} · {}</p><p class="deck-status {}">{}</p>')
                count = t("decks.count", n=len(cards))
                ui.html(tile.format(title(deck), about, count, ready, t(f"decks.status.{ready}")))
                place.button(t("decks.open"), f"open-{deck.id}", deck=deck.id)
