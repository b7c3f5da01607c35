"""The Journeys page. The address names the Journey, and the form opened over it, if any."""

import streamlit as st

from dashboard.screens.spirit import campaign as campaign_page
from dashboard.screens.spirit import journey_form
from dashboard.screens.spirit.level import level_form
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from db.games import journeys, levels
from db.games.journeys import Campaign, Heading
from engine.spirit.journey import Level


def show() -> None:
    known = journeys.listing(ui.store())
    doing = st.query_params.get("do")
    if doing == "new" or not known:
        journey_form.create(first=not known)
        return
    campaign = journeys.load(ui.store(), st.query_params.get("id") or known[0].id)
    if doing == "edit":
        journey_form.edit(campaign)
    elif not campaign.built_in and (level := _level_asked_for(campaign)):
        _level(campaign, level)
    else:
        campaign_page.show(campaign)
        _others(campaign, known)


def _level_asked_for(campaign: Campaign) -> Level | None:
    asked = st.query_params.get("level")
    recorded = {str(level.id): level for level in campaign.levels}
    owed = {stage.ending.game: Level(stage.ending.game) for stage in campaign.journey.owed}
    return (recorded | owed).get(asked or "")


def _level(campaign: Campaign, level: Level) -> None:
    level_form(campaign.id, level, lambda: st.query_params.from_dict({"id": campaign.id}))
    if level.id is not None and ui.confirmed(
        t("journey.level.remove"), t("journey.level.remove_question"), f"level-{level.id}"
    ):
        with ui.refusals():
            levels.remove(ui.store(), campaign.id, level.id)
            routes.go("journey", id=campaign.id)


def _others(campaign: Campaign, known: list[Heading]) -> None:
    others = {
        each.id: t("journey.finished_name", name=each.name) if each.finished else each.name
        for each in known
        if each.id != campaign.id
    }
    with ui.row("journey-others"):
        if others:
            hint, key = t("journey.choose"), f"others-{campaign.id}"
            chosen = ui.select(t("journey.others"), others, key, index=None, placeholder=hint, width=360)
            if chosen:
                routes.go("journey", id=chosen)
        if ui.button(t("journey.new"), "new-journey"):
            routes.go("journey", do="new")
