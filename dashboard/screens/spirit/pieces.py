"""Small things that several of Spirit's screens draw."""

from functools import partial

import streamlit as st

from dashboard.play.templates import macro
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from db.games import levels
from db.games.journeys import Campaign
from engine.spirit.counting import MOST_CARDS

LETTER_COUNTRIES = ("-US", "-CA", "-MX", "-CL", "-CO", "-VE", "-419")

# Macros by name: those of the Journey's page, and those that it shares with the table.
page = partial(macro, "spirit/journey/page.html")
drawn = partial(macro, "spirit/journey/pieces.html")


def cards(label: str, key: str, value: int | None = 0) -> int | None:
    """A box for a number of cards."""
    return st.number_input(label, 0, MOST_CARDS, value, key=key, width=220)


def paper() -> str:
    """What Velada prints is the same size on either paper, so the browser's country chooses."""
    return "letter" if (st.context.locale or "").endswith(LETTER_COUNTRIES) else "a4"


def owed(campaign: Campaign) -> None:
    """The wins whose level is still to be drawn, one at a time."""
    wins = campaign.journey.owed
    if not wins:
        return
    with ui.row("journey-owed"):
        if not campaign.built_in:
            ui.say(t("journey.level.unrecorded", n=len(wins)))
            label = t("journey.level.owed", n=wins[0].number)
            routes.link("journey", label, id=campaign.id, level=wins[0].ending.game)
            return
        ui.say(t("journey.level.unopened"))
        label = t("journey.level.open", n=campaign.journey.standing.level + 1)
        # Keyed by the win, so that a screen which slept does not open the level after it.
        if ui.button(label, f"open-level-{wins[0].ending.game}"):
            with ui.refusals():
                levels.draw(ui.store(), campaign.id, wins[0].ending.game)
                routes.go("journey", id=campaign.id)
