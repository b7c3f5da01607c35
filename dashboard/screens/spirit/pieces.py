"""Small things that several of Spirit's screens draw."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from dashboard.shell.i18n import t
from engine.spirit.counting import MOST_CARDS
from engine.spirit.journey import Level


def checklist(points: Iterable[str]) -> Markup:
    items = Markup().join(Markup("<li>{}</li>").format(point) for point in points)
    return Markup('<ul class="checklist">{}</ul>').format(items)


def sheet(title: str, body: Markup, style: str = "") -> Markup:
    return Markup('<section class="sheet {}"><h2>{}</h2>{}</section>').format(style, title, body)


def cards(label: str, key: str, value: int | None = 0) -> int | None:
    """A box for a number of cards."""
    return st.number_input(label, 0, MOST_CARDS, value, key=key, width=220)


def the_ghost(nickname: str) -> str:
    return nickname or t("spirit.nameless")


def chapter(number: int, level: Level) -> Markup:
    brought = [
        t("journey.level.ghosts_drawn", n=level.ghosts) if level.ghosts else "",
        t("journey.level.experience_drawn", name=level.experience) if level.experience else "",
        t("journey.level.helpers_drawn", n=level.helpers) if level.helpers else "",
    ]
    return Markup(
        '<article class="spirit-chapter"><h3>{}</h3><p class="say">{}</p><p class="quiet">{}</p></article>'
    ).format(t("journey.level.number", n=number), level.chapter, " · ".join(filter(None, brought)))
