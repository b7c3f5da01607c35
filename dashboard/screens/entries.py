"""An ended game as a card in a list."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import routes, ui
from dashboard.shell.i18n import listed, t
from dashboard.stories import titles
from dashboard.stories.tale import dotted
from db.archive.history import Entry


def card(entry: Entry, rank: str = "", excerpt: Markup | str = "") -> None:
    """The title is the link, and the styles stretch it over the whole card."""
    row = entry.outcome
    origin = "" if entry.origin == "played" else t(f"history.{entry.origin}")
    titled = titles.day(entry)
    with st.container(key=f"entry-{entry.kind}-{entry.id}"):
        routes.link("story", titles.title(entry), id=entry.id)
        ui.html(
            Markup(
                '<div class="entry" data-result="{result}">{rank}<p>{players}</p><p class="quiet">{about}</p>'
                '{excerpt}<p class="entry-result">{score}{verdict}</p></div>'
            ).format(
                result=row.result,
                rank=Markup('<p class="entry-rank">{}</p>').format(rank) if rank else "",
                players=listed(entry.players),
                about=dotted(titled if rank else titles.kicker(entry), titles.details(entry), origin),
                excerpt=excerpt,
                score="" if row.score is None else Markup("<b>{}</b> ").format(row.score),
                verdict=t(f"result.{row.result}"),
            )
        )
