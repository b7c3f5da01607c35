"""A deck's name and language: for a new deck, a copy, or one that exists."""

import streamlit as st

from dashboard.reports.deck_text import title
from dashboard.screens.decks import place
from dashboard.screens.game_names import game_names
from dashboard.shell import i18n, ui
from dashboard.shell.i18n import language_names, t
from db.decks import edits, library
from db.decks.library import Deck


def new(original: Deck | None) -> None:
    def create() -> None:
        cards = library.any_cards(ui.store(), original.id) if original else ()
        game = original.game if original else st.session_state["deck-game"]
        place.visit(deck=edits.create(ui.store(), *typed("new"), cards, game).id)
        ui.saved(scope)

    scope = f"new-deck-{original.id if original else ''}"
    if original is None:
        place.top(t("decks.new"), "", {})
        name, lang = "", i18n.language()
    else:
        place.top(t("decks.copy"), title(original), place.back_to(original))
        copy = "decks.spirit_copy" if original.game == "spirit" else "decks.starter_copy"
        name = t(copy) if original.starter else t("decks.copy_of", name=original.name)
        lang = original.lang
    with ui.kept(scope), ui.form("deck-form"):
        fields("new", name, lang)
        if original is None:
            ui.choice(t("decks.game"), game_names(), "deck-game", "espinas")
        ui.button(t("decks.create"), "create-deck", primary=True, submit=True, on_click=ui.guarded(create))


def settings(deck: Deck) -> None:
    def save() -> None:
        place.visit(deck=edits.describe(ui.store(), deck.id, *typed(deck.id)).id)
        ui.saved(deck.id)

    place.top(t("decks.settings"), deck.name, place.back_to(deck))
    with ui.kept(deck.id), ui.form("deck-form"):
        fields(deck.id, deck.name, deck.lang)
        ui.button(t("common.save"), "save-deck", primary=True, submit=True, on_click=ui.guarded(save))
    if ui.confirmed(t("decks.delete"), t("decks.delete_question"), f"delete-{deck.id}"):
        with ui.refusals():
            edits.remove(ui.store(), deck.id)
            ui.notify(t("decks.deleted"))
            place.visit()
            st.rerun()


def fields(key: str, name: str, lang: str) -> None:
    with ui.row("deck-naming"):
        ui.field(t("decks.name"), f"deck-name-{key}", name)
        languages = language_names()
        ui.choice(t("common.card_language"), languages, f"deck-lang-{key}", lang)


def typed(key: str) -> tuple[str, str]:
    return st.session_state[f"deck-name-{key}"], st.session_state[f"deck-lang-{key}"]
