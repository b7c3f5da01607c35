"""A Journey's séances and levels in their order, a page at a time. It opens on the last."""

from collections.abc import Mapping
from math import ceil

import streamlit as st

from dashboard.screens import address
from dashboard.screens.spirit import pieces
from dashboard.shell import routes, ui
from dashboard.shell.i18n import language, long_date, t
from db.games import built_in
from db.games.journeys import Campaign, Seance
from engine.spirit.cards import Ghost
from engine.spirit.journey import Level, Stage

STOPS = 24  # on a page


def entries(campaign: Campaign) -> list[Seance | Level]:
    return [each for each in campaign.history if isinstance(each, Level) or each.result]


def show(campaign: Campaign) -> int:
    """Returns the number of the last game up to this page's end."""
    journey, stops = campaign.journey, entries(campaign)
    ui.heading(t("journey.path"), "" if stops else t("journey.no_seances"), 2)
    last = ceil(len(stops) / STOPS)
    page = min(max(1, address.page()), last) if address.PAGE in st.query_params else last
    if last > 1:
        address.pager("", page, last)
    played = sum(isinstance(stop, Seance) and stop.ending is not None for stop in stops[: page * STOPS])
    stops = stops[(page - 1) * STOPS : page * STOPS]
    numbers = {level.id: number for number, level in journey.levels}
    ghosts, titles = {}, {}
    if campaign.built_in:
        ghosts = {ghost.id: ghost for held in built_in.places(journey, language()).values() for ghost in held}
        titles = {level.number: level.chapter.title for level in built_in.unlocked(journey, language())}
    with st.container(key="journey-path"):
        for stop in stops:
            if isinstance(stop, Level):
                ui.html(pieces.page("milestone")(numbers[stop.id], titles.get(numbers[stop.id], "")))
            else:
                _seance(stop, journey.stage(stop.id), ghosts)
    if not campaign.built_in:
        _notes(campaign, {numbers[stop.id]: stop for stop in stops if isinstance(stop, Level)})
    return played


def _seance(seance: Seance, stage: Stage | None, ghosts: Mapping[str, Ghost]) -> None:
    title, fate, ghost = t(f"result.{seance.result}"), "", None
    if stage:
        fate, ghost = stage.ending.fate, ghosts.get(stage.ending.card)
        title = f"{stage.number}. {ghost.title if ghost else stage.ending.ghost or t('spirit.nameless')}"
    spirit = t("journey.spirit_was", name=seance.spirit) if seance.spirit else ""
    with st.container(key=f"journey-entry-{seance.id}"):
        lines = (fate and t(f"journey.went.{fate}"), spirit, long_date(seance.day))
        ui.html(pieces.page("seance")(fate, ghost, title, lines))
        routes.link("game", t("journey.open"), id=seance.id)


def _notes(campaign: Campaign, levels: Mapping[int, Level]) -> None:
    """What the table typed of this page's levels."""
    if not levels:
        return
    with st.container(key="sheet-chapters"):
        ui.heading(t("journey.chapters"), level=2)
        for number, level in levels.items():
            with ui.row(f"journey-level-{level.id}"):
                ui.html(pieces.drawn("chapter")(number, level))
                routes.link("journey", t("journey.edit"), id=campaign.id, level=str(level.id))
