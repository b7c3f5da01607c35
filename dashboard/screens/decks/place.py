"""Where on the Decks page the reader is. The address holds it, so a refresh comes back to it."""

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.decks.library import Deck


def visit(**params: str) -> None:
    st.query_params.from_dict({name: value for name, value in params.items() if value})


def button(label: str, key: str, *, primary: bool = False, **params: str) -> None:
    ui.button(label, key, primary=primary, on_click=visit, kwargs=params)


def back_to(deck: Deck | None) -> dict[str, str]:
    """The shelf, or that deck with the cards that were in view."""
    if deck is None:
        return {}
    return {"deck": deck.id, **{name: st.query_params.get(name, "") for name in ("kind", "find")}}


def top(title: str, lead: str, back: dict[str, str]) -> None:
    with ui.row("deck-top"):
        ui.heading(title)
        label = t("common.back" if back else "decks.all_decks")
        ui.button(label, "deck-back", on_click=visit, kwargs=back, shortcut="Esc")
    if lead:  # apart from the heading, so that on a phone it has the whole width
        ui.say(lead, "lead deck-lead")
