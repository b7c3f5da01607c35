"""Small things that several of Spirit's screens draw."""

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from db.games.journeys import Campaign
from engine.spirit.counting import MOST_CARDS


def cards(label: str, key: str, value: int | None = 0) -> int | None:
    """A box for a number of cards."""
    return st.number_input(label, 0, MOST_CARDS, value, key=key, width=220)


def the_ghost(nickname: str) -> str:
    return nickname or t("spirit.nameless")


def owed(campaign: Campaign) -> None:
    """The wins whose level is still to be drawn, one at a time."""
    if wins := campaign.journey.owed:
        with ui.row("journey-owed"):
            ui.say(t("journey.level.unrecorded", n=len(wins)))
            label = t("journey.level.owed", n=wins[0].number)
            routes.link("journey", label, id=campaign.id, level=wins[0].ending.game)
