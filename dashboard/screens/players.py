"""Everyone who has played."""

import streamlit as st

from dashboard.screens import address
from dashboard.shell import routes, ui
from dashboard.shell.i18n import long_date, t
from dashboard.stories.tale import dotted
from db.archive import players

PAGE = 30


def show() -> None:
    ui.heading(t("page.players"), t("players.lead"))
    roster = players.roster(ui.store())
    if not roster:
        with st.container(key="sheet-empty"):
            ui.heading(t("players.empty"), t("players.empty_lead"), 2)
            routes.link("home", t("history.play"))
        return
    last = -(-len(roster) // PAGE)
    page = min(max(address.page(), 1), last)
    address.pager(t("stats.label.players", n=len(roster)), page, last)
    with st.container(key="cards"):
        for number, player in enumerate(roster[(page - 1) * PAGE : page * PAGE]):
            with st.container(key=f"entry-player-{number}"):
                routes.link("player", player.name, name=player.name)
                ui.say(dotted(t("players.games", n=player.games), t("player.won", n=player.won)), "quiet")
                ui.say(t("players.last_played", day=long_date(player.last_played)), "quiet")
