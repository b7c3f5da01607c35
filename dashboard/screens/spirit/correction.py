"""Correcting or deleting an ended game. Both say what will change before it does."""

from contextlib import suppress
from functools import partial

import streamlit as st

from dashboard.reports.journey_changes import journey_changes
from dashboard.screens.spirit import pieces
from dashboard.screens.spirit.verdict_form import VerdictForm
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games import journeys, log
from db.games.journeys import Campaign
from engine.errors import VeladaError
from engine.spirit import rules
from engine.spirit.facts import Revealed
from engine.spirit.journey import ending_of
from engine.spirit.state import Game
from engine.spirit.view import View


def correct(sitting: Sitting[Game], seen: View) -> None:
    assert seen.revelation
    campaign = journeys.load(ui.store(), seen.journey) if seen.journey else None
    with st.container(key="spirit-halves"):
        telling, fields = st.container(key="spirit-telling"), st.container(key="spirit-form")
    bonus = seen.bonus
    with telling:
        ui.heading(t("spirit.correct.title"))
        if campaign:
            bonus = int(st.checkbox(t("spirit.correct.bonus"), bool(bonus), key=sitting.key("bonus")))
    move = partial(rules.correct_revelation, bonus=bonus)
    with fields:
        form = VerdictForm(sitting, seen, bonus)
        form.draw()
        with ui.row():
            form.submit(t("spirit.correct.save"), move)
            sitting.closer()
        form.remarks()
    with (
        telling,
        suppress(VeladaError),
    ):  # a half-filled form foretells nothing, and its tap says what is missing
        (verdict,) = sitting.see(partial(move, **form.values()))
        assert isinstance(verdict, Revealed)
        changes = _changes(seen.revelation, verdict, campaign, sitting.id)
        ui.html(pieces.sheet(t("journey.changes.title"), pieces.checklist(changes)))


def delete(sitting: Sitting[Game], seen: View) -> None:
    campaign = journeys.load(ui.store(), seen.journey) if seen.journey else None
    ui.heading(t("common.delete"), t("common.delete_question"))
    if campaign:
        changes = journey_changes(campaign, sitting.id, None)
        ui.html(pieces.sheet(t("journey.changes.title"), pieces.checklist(changes)))
    with ui.row():
        sure = ui.button(t("common.yes_do", action=t("common.delete")), f"danger-delete-{sitting.step}")
        sitting.closer(primary=True)
    if sure:
        with ui.refusals():
            log.delete(ui.store(), sitting.id)
            ui.notify(t("common.deleted"))
            if campaign:
                routes.go("journey", id=campaign.id)
            routes.go("home")


def _changes(was: Revealed, verdict: Revealed, campaign: Campaign | None, game: str) -> list[str]:
    turn = "becomes" if verdict.won != was.won else "stays"
    result = t(f"spirit.correct.{turn}_{'won' if verdict.won else 'lost'}")
    return [result, *(journey_changes(campaign, game, ending_of(game, verdict)) if campaign else ())]
