"""One Journey at a glance: the level reached, the path so far, where the Ghosts are, and its chapters."""

import streamlit as st

from dashboard.charts import journey as charts
from dashboard.screens.spirit import path, pieces
from dashboard.screens.story import chronicle_downloads
from dashboard.shell import routes, ui
from dashboard.shell.i18n import language, long_date, t
from dashboard.stories.tale import dotted
from db.games import built_in, journeys
from db.games.journeys import Campaign
from engine.spirit.journey import Journey, Level

MOST_NAMED = 12  # nicknames in one place
MOST_CHARTED = 48  # games


def show(campaign: Campaign) -> None:
    journey = campaign.journey
    _head(campaign)
    pieces.owed(campaign)
    if campaign.built_in:
        _story_so_far(campaign)
    elif not journey.stages and campaign.start.is_new_box:
        ui.say(t("journey.opening"), "ritual")
    if journey.standing.pile < 0:
        ui.say(t("journey.overdrawn", n=-journey.standing.pile), "warning")
    last = path.show(campaign)
    _places(campaign)
    if campaign.built_in and journey.levels:
        ui.heading(t("journey.chapters"), level=2)
        ui.html(pieces.page("chapters")(built_in.unlocked(journey, language())))
    if last:
        charted = journey.stretch(max(0, last - MOST_CHARTED), last)
        _chart("path", charted)
        with st.container(key="journey-charts"):
            _chart("ghosts", charted)
            _chart("listening", charted)
        chronicle_downloads(campaign.id)


def _head(campaign: Campaign) -> None:
    journey = campaign.journey
    since = t("journey.since", n=len(journey.stages), day=long_date(campaign.day))
    lead = dotted(since, t("journey.finished") if campaign.finished else "")
    with ui.row("journey-head"):
        ui.html(pieces.page("title")(campaign.name, journey.standing.level, lead))
        if campaign.open_game:
            if ui.button(t("journey.resume"), "journey-resume", primary=True):
                routes.go("game", id=campaign.open_game)
        elif not campaign.finished:
            if ends := journey.is_told or campaign.is_over:
                finish = ui.guarded(lambda: journeys.finish(ui.store(), campaign.id))
                ui.button(t("journey.form.finish"), "journey-finish", primary=True, on_click=finish)
            if not campaign.is_over and ui.button(t("journey.play"), "journey-play", primary=not ends):
                routes.go("spirit", journey=campaign.id)
        if ui.button(t("journey.manage"), "journey-manage"):
            routes.go("journey", id=campaign.id, do="edit")


def _story_so_far(campaign: Campaign) -> None:
    """The last chapter and, until another game has ended, the cards that came with it."""
    latest = built_in.unlocked(campaign.journey, language())[-1]
    if campaign.is_over and not latest.is_last:
        ui.say(t("journey.spent"), "ritual")
    ui.html(pieces.drawn("reading")(latest))
    if latest.number and isinstance(path.entries(campaign)[-1], Level):
        ui.html(pieces.drawn("found")(latest))
    if latest.is_last and not (campaign.finished or campaign.is_over):
        ui.say(t("journey.told"), "ritual")


def _places(campaign: Campaign) -> None:
    journey = campaign.journey
    faces = built_in.places(journey, language()) if campaign.built_in else {}
    names = {place: [ghost.title for ghost in ghosts] for place, ghosts in faces.items() if place != "pile"}
    if not faces:
        endings = [stage.ending for stage in journey.stages if stage.ending.ghost]
        names = {
            fate: [e.ghost for e in endings if e.fate == fate][-MOST_NAMED:] for fate in ("beyond", "limbo")
        }
        names["bonus"] = [journey.standing.bonus_ghost]
    ui.html(pieces.page("places")(journey.standing, names, faces))


def _chart(name: str, journey: Journey) -> None:
    with st.container():
        ui.heading(t(f"journey.chart.{name}"), level=2)
        ui.chart(charts.CHARTS[name](journey), f"journey-chart-{name}")
