"""One Journey at a glance: the level reached, where the Ghosts are, its chapters and its séances."""

from math import ceil

import streamlit as st
from markupsafe import Markup

from dashboard.charts import journey as charts
from dashboard.screens import address
from dashboard.screens.spirit import pieces
from dashboard.screens.story import chronicle_downloads
from dashboard.shell import routes, ui
from dashboard.shell.i18n import long_date, t
from dashboard.table.rendering import macro
from db.games.journeys import Campaign, Seance
from engine.spirit.journey import Journey, Level, Stage

MOST_DRAWN = 60  # Ghosts pictured in one place
PAGE = 12  # séances and levels


def show(campaign: Campaign) -> None:
    journey = campaign.journey
    _head(campaign)
    if not journey.stages and campaign.start.is_new_box:
        ui.say(t("journey.opening"), "ritual")
    if journey.standing.pile < 0:
        ui.say(t("journey.overdrawn", n=-journey.standing.pile), "warning")
    pieces.owed(campaign)
    ui.html(_places(journey))
    if journey.stages:
        _chart("path", journey)
    with st.container(key="sheet-path"):
        _path(campaign)
    if journey.stages:
        with st.container(key="journey-charts"):
            _chart("ghosts", journey)
            _chart("listening", journey)
        chronicle_downloads(campaign.id)


def _head(campaign: Campaign) -> None:
    journey = campaign.journey
    lead = t("journey.since", n=len(journey.stages), day=long_date(campaign.day))
    with ui.row("journey-head"):
        ui.html(
            Markup(
                '<header class="journey-title"><p class="journey-level"><small>{}</small> {}</p>'
                '<div><h1>{}</h1><p class="lead">{}</p></div></header>'
            ).format(
                t("journey.level.word"),
                journey.standing.level,
                campaign.name,
                f"{lead} · {t('journey.finished')}" if campaign.finished else lead,
            )
        )
        if campaign.open_game:
            if ui.button(t("journey.resume"), "journey-resume", primary=True):
                routes.go("game", id=campaign.open_game)
        elif not campaign.finished and ui.button(t("journey.play"), "journey-play", primary=True):
            routes.go("spirit", journey=campaign.id)
        if ui.button(t("journey.manage"), "journey-manage"):
            routes.go("journey", id=campaign.id, do="edit")


def _places(journey: Journey) -> Markup:
    standing = journey.standing

    def place(name: str, count: int, nicknames: list[str]) -> Markup:
        return Markup(
            '<section class="sheet {}"><h2>{}</h2><p class="journey-count">{}</p>'
            '<p class="journey-ghosts" aria-hidden="true">{}</p><p class="quiet">{}</p></section>'
        ).format(
            name,
            t(f"journey.place.{name}"),
            count,
            Markup("<i></i>") * min(count, MOST_DRAWN),
            " · ".join([*filter(None, nicknames)][-PAGE:]),
        )

    def gone_to(fate: str) -> list[str]:
        return [stage.ending.ghost for stage in journey.stages if stage.ending.fate == fate]

    return Markup('<div class="journey-places">{}{}{}{}</div>').format(
        place("pile", max(0, standing.pile), []),
        place("bonus", standing.bonus, [standing.bonus_ghost]),
        place("beyond", standing.beyond, gone_to("beyond")),
        place("limbo", standing.limbo, gone_to("limbo")),
    )


def _path(campaign: Campaign) -> None:
    """The séances and the levels, newest first."""
    entries = [each for each in reversed(campaign.history) if isinstance(each, Level) or each.result]
    last = max(1, ceil(len(entries) / PAGE))
    page = min(max(1, address.page()), last)
    ui.heading(t("journey.path"), level=2)
    address.pager("" if entries else t("journey.no_seances"), page, last)
    numbers = {level.id: number for number, level in campaign.journey.levels}
    for entry in entries[(page - 1) * PAGE : page * PAGE]:
        with ui.row(f"journey-entry-{entry.id}"):
            if isinstance(entry, Level):
                ui.html(macro("spirit/journey/pieces.html", "chapter")(numbers[entry.id], entry))
                routes.link("journey", t("journey.edit"), id=campaign.id, level=str(entry.id))
            else:
                ui.html(_seance(entry, campaign.journey.stage(entry.id)))
                routes.link("game", t("journey.open"), id=entry.id)


def _seance(seance: Seance, stage: Stage | None) -> Markup:
    if stage:
        title = f"{stage.number}. {pieces.the_ghost(stage.ending.ghost)}"
        outcome = t(f"journey.went.{stage.ending.fate}")
    else:
        title, outcome = t(f"result.{seance.result}"), ""
    fate = stage.ending.fate if stage else ""
    spirit = t("journey.spirit_was", name=seance.spirit) if seance.spirit else ""
    return Markup('<article class="journey-seance {}"><h3>{}</h3><p class="quiet">{}</p></article>').format(
        fate, title, " · ".join(filter(None, (outcome, spirit, long_date(seance.day))))
    )


def _chart(name: str, journey: Journey) -> None:
    draw = {"path": charts.path, "ghosts": charts.ghosts, "listening": charts.listening}[name]
    with st.container():
        ui.heading(t(f"journey.chart.{name}"), level=2)
        ui.chart(draw(journey), f"journey-chart-{name}")
