"""Beginning a Journey, and later renaming, finishing or deleting it."""

import streamlit as st

from dashboard.screens import seating
from dashboard.screens.spirit import pieces
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from db.games import journeys
from db.games.journeys import Campaign
from engine.spirit.journey import Start

NEW = "new-journey"


def create(first: bool) -> None:
    ui.heading(t("journey.form.first" if first else "journey.new"), t("journey.form.lead"))
    ways = {False: t("journey.form.box"), True: t("journey.form.built_in")}
    built_in = ui.choice(t("journey.form.cards"), ways, "journey-cards", _has_no_box())
    with ui.kept(NEW), st.form(NEW, border=False):
        name, start, sent = _fields(NEW, "", Start(), t("journey.form.begin"), built_in)
    if built_in:
        ui.checklist(t("journey.form.built_in_title"), t("journey.form.built_in_how").splitlines())
    if sent:
        with ui.refusals(_refuse):
            journey = journeys.create(ui.store(), name, start, ui.table_time().date(), built_in)
            ui.saved(NEW)
            routes.go("journey", id=journey)


def _has_no_box() -> bool:
    """As setup said, or else as the last game was played."""
    if box := st.query_params.get("box"):
        return box == "no"
    last = seating.last_state("spirit")
    return bool(last and last.cards)


def edit(campaign: Campaign) -> None:
    key = f"journey-{campaign.id}"
    ui.heading(campaign.name)
    with ui.kept(key), st.form(key, border=False):
        name, start, sent = _fields(key, campaign.name, campaign.start, t("common.save"), campaign.built_in)
        # In the form, so that it saves what was typed too.
        label = t("journey.form.reopen" if campaign.finished else "journey.form.finish")
        finish = ui.button(label, "finish", submit=True)
    with ui.row():
        back = ui.button(t("common.back"), "back", shortcut="Esc")
        label = t("journey.form.delete")
        delete = not campaign.seances and ui.confirmed(
            label, t("journey.form.delete_question"), f"delete-{campaign.id}"
        )
    with ui.refusals(_refuse):
        if delete:
            journeys.delete(ui.store(), campaign.id)
            routes.go("journey")
        if sent or finish:
            journeys.edit(ui.store(), campaign.id, name, start)
            ui.saved(key)
        if finish:
            journeys.finish(ui.store(), campaign.id, not campaign.finished)
        if sent or finish or back:
            routes.go("journey", id=campaign.id)


def _refuse(text: str) -> None:
    ui.notify(text, "refused")
    st.rerun()


def _fields(key: str, name: str, start: Start, action: str, built_in: bool) -> tuple[str, Start, bool]:
    with ui.row():
        name = ui.field(t("journey.form.name"), f"{key}-name", name)
        sent = ui.button(action, f"{key}-save", primary=True, submit=True)
    if built_in:
        return name, start, sent
    with st.container(key="sheet-start"):
        ui.heading(t("journey.form.part_way"), t("journey.form.part_way_lead"), 2)
        with ui.row():
            level, beyond, limbo, added = (
                pieces.cards(t(f"journey.form.{count}"), f"{key}-{count}", getattr(start, count)) or 0
                for count in ("level", "beyond", "limbo", "added")
            )
        bonus = st.checkbox(t("journey.form.bonus"), bool(start.bonus), key=f"{key}-bonus")
        ghost = ui.field(t("journey.form.bonus_ghost"), f"{key}-ghost", start.bonus_ghost)
    # A nickname typed with the box left unticked still means that a Ghost is waiting.
    waiting = bonus or ghost.strip() not in ("", start.bonus_ghost)
    return name, Start(level, beyond, limbo, added, int(waiting), ghost), sent
