"""One deck: what it lacks, its cards, and its exports."""

import re
from collections.abc import Sequence
from functools import partial

import streamlit as st

from dashboard.reports.deck_text import check_printable, readiness, title
from dashboard.reports.printed_cards import printed_cards
from dashboard.screens.decks import browser, files, place
from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import language, language_names, t
from db.decks import library
from db.decks.cards import AnyCard
from db.decks.deck_sheet import deck_csv, deck_xlsx
from db.decks.library import Deck
from db.decks.spirit import own
from db.formats.sheets import for_excel


def show(deck: Deck) -> None:
    cards = library.any_cards(ui.store(), deck.id)
    about = f"{language_names()[deck.lang]} · {t('decks.count', n=len(cards))}"
    place.top(title(deck), t("decks.starter_lead") if deck.starter else about, {})
    with ui.row("deck-actions"):
        if deck.starter:
            place.button(t("decks.copy_to_edit"), "copy-deck", deck=deck.id, do="new")
        else:
            ui.button(t("decks.card.add"), "add-card", primary=True, on_click=browser.edit, args=(deck.id,))
            place.button(t("decks.import"), "import-deck", deck=deck.id, do="import")
        if cards:
            _exports(deck, cards)
        if not deck.starter:
            place.button(t("decks.copy"), "copy-deck", deck=deck.id, do="new")
            place.button(t("decks.settings"), "deck-settings", deck=deck.id, do="settings")
    ui.say("\n".join(readiness(cards, deck.game)), "quiet")
    with st.container():
        browser.show(cards, deck.id, editable=not deck.starter)


def _exports(deck: Deck, cards: Sequence[AnyCard]) -> None:
    name = "-".join(re.findall(r"\w+", deck.name)) or "deck"
    files.download(t("decks.export_xlsx"), f"{name}.xlsx", lambda: deck_xlsx(cards, deck.lang))
    lang = language()
    files.download(t("decks.export_csv"), f"{name}.csv", lambda: for_excel(deck_csv(cards, deck.lang), lang))
    if deck.game == "spirit":
        with ui.refusals(partial(ui.say, style="quiet")):
            check_printable(cards)
            files.download(
                t("decks.print"),
                f"{name}.pdf",
                partial(printed_cards, *own.piles(cards), deck.lang, pieces.paper()),
            )
