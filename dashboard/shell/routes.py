"""The pages, their addresses, and moving between them."""

from functools import partial
from importlib import import_module
from typing import Any, NoReturn

import streamlit as st

from dashboard.shell.i18n import t

# Each address, and the module under dashboard.screens that is imported when it is first opened.
PAGES = {
    "home": "home",
    "espinas": "espinas.setup",
    "spirit": "spirit.setup",
    "game": "game",
    "history": "history",
    "story": "story",
    "charts": "charts",
    "journey": "spirit.journey",
    "decks": "decks",
    "players": "players",
    "rulings": "rulings",
    "data": "data",
}
MENU = ("history", "charts", "journey", "decks", "players", "rulings", "data")


def page(name: str) -> Any:
    return st.Page(partial(_show, name), title=t(f"page.{name}"), url_path=name, default=name == "home")


def link(name: str, label: str, **params: str) -> None:
    from dashboard.shell.ui import (
        literal,  # late: the launcher reads PAGES, and should not wait for the database
    )

    st.page_link(page(name), label=literal(label), query_params=params)


def go(name: str, **params: str) -> NoReturn:
    st.switch_page(page(name), query_params=params)


def _show(name: str) -> None:
    # As a fragment, a tap in a game reruns its screen without the navigation.
    (st.fragment(_draw) if name == "game" else _draw)(name)


def _draw(name: str) -> None:
    from dashboard.shell.frame import around  # late: it links to the pages in turn

    with around(name):
        import_module(f"dashboard.screens.{PAGES[name]}").show()
