"""The front door: unfinished games first, then a new one, then where the group left off."""

import streamlit as st
from markupsafe import Markup

from dashboard.screens import open_games
from dashboard.shell import frame, routes, ui
from dashboard.shell.i18n import t
from db.games.lobby import Heading

SHOWN = 2  # older unfinished games are folded away, so that a new game can be begun without scrolling


def show() -> None:
    ui.html(Markup('<header class="hero"><h1>Velada</h1><p>{}</p></header>').format(t("home.motto")))
    unfinished = open_games.followed()
    for number, game in enumerate(unfinished[:SHOWN]):
        _unfinished(game, number)
    if older := unfinished[SHOWN:]:
        with st.expander(t("home.older", n=len(older))):
            for number, game in enumerate(older, SHOWN):
                _unfinished(game, number)
    with st.container(key="doors"):
        with st.container(key="door-espinas"):
            ui.heading(t("page.espinas"), t("home.espinas"), 2)
            with ui.row():
                if ui.button(t("home.play_espinas"), "play-espinas", primary=not unfinished):
                    routes.go("espinas")
                if ui.button(t("home.no_box"), "no-box", type="tertiary"):
                    routes.go("espinas", box="no")
        with st.container(key="door-spirit"):
            ui.heading(t("page.spirit"), t("home.spirit"), 2)
            with ui.row():
                if ui.button(t("home.play_spirit"), "play-spirit"):
                    routes.go("spirit")
                if ui.button(t("home.spirit_no_box"), "spirit-no-box", type="tertiary"):
                    routes.go("spirit", box="no")
    frame.later(_recap)
    ui.say(t("home.unofficial"), "quiet centred")


def _unfinished(game: Heading, number: int) -> None:
    with ui.row(f"unfinished-{number}"):
        words = Markup('<h2>{}</h2><p class="quiet">{}</p>')
        ui.html(words.format(open_games.title(game), open_games.details(game)))
        if ui.button(t("home.resume"), f"resume-{game.id}", primary=number == 0):
            routes.go("game", id=game.id)


def _recap() -> None:
    from dashboard.screens import recap  # late: it brings the archive and the names of the months

    recap.show()
