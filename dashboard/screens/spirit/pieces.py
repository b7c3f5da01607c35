"""Small things that several of Spirit's screens draw."""

import streamlit as st

from dashboard.shell.i18n import t
from engine.spirit.counting import MOST_CARDS


def cards(label: str, key: str, value: int | None = 0) -> int | None:
    """A box for a number of cards."""
    return st.number_input(label, 0, MOST_CARDS, value, key=key, width=220)


def the_ghost(nickname: str) -> str:
    return nickname or t("spirit.nameless")
