"""Games under way, for the pages on which another might be begun by mistake."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import frame, routes, ui
from dashboard.shell.i18n import listed, long_date, t
from dashboard.table import news
from db.games import lobby
from db.games.lobby import Heading


def followed() -> list[Heading]:
    """Newest first. The page is drawn again when another screen begins or ends one."""
    unfinished = lobby.unfinished(ui.store())
    frame.watch("", news.list_stamp(unfinished))
    return unfinished


def title(game: Heading) -> str:
    return t("home.unfinished", game=t(f"page.{game.kind}"), day=long_date(game.day))


def offer(kind: str, unless: str | None = None) -> None:
    """`unless` is a game that the page offers in its own way."""
    games = sorted((game for game in followed() if game.id != unless), key=lambda game: game.kind != kind)
    with st.container():  # always there, so that the boxes below keep their place and their text
        for game in games[:1]:
            with ui.row("open-game"):
                ui.html(Markup("<p><b>{}</b> · {}</p>").format(title(game), listed(game.players)))
                if ui.button(t("home.resume"), f"resume-{game.id}"):
                    routes.go("game", id=game.id)
