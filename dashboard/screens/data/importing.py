"""Importing a file: its questions, what it would add, and then adding it."""

from typing import Any

import streamlit as st
from markupsafe import Markup

from dashboard.reports.import_report import describe
from dashboard.screens.data import upload
from dashboard.shell import ui
from dashboard.shell.i18n import explain, listed, long_date, t
from db.archive import imports
from db.formats import dates
from db.formats.record import Play
from db.formats.reported import Reading
from engine.errors import VeladaError

PREVIEWED = 5


def show() -> None:
    file = upload.box(t("data.import_file"), "plays", imports.MAX_BYTES)
    if not file:
        ui.say(t("data.import_lead"))
        ui.say(t("data.import_columns"), "quiet")
        return
    try:
        reading = _read(*file)
    except VeladaError as error:
        ui.notice(f"{explain(error)}\n{t('data.added_none')}")
        return
    if reading:
        _offer(reading, file[0])


def _read(file_id: str, data: bytes) -> Reading | None:
    """None while a question waits for its answer. Answered ones stay on the page, to be changed."""
    answers: dict[str, Any] = {}
    while True:
        try:
            return imports.read(data, **answers)
        except VeladaError as error:
            question = imports.question(error)
            if question is None or question in answers:
                raise
            answers[question] = _ask(question, error, f"{question}-{file_id}")
            if answers[question] is None:
                return None


def _ask(question: str, error: VeladaError, key: str) -> Any:
    if question == "game":
        return ui.choice(t("data.which_game"), {"espinas": "Espinas", "spirit": "Spirit"}, key)
    cause = error.values["cause"]
    assert isinstance(cause, VeladaError)
    written = str(cause.values["value"])
    ui.say(t("data.doubtful_day", row=error.values["row"], value=written), "warning")
    days = {order: long_date(day) for order, day in dates.readings(written).items()}
    labels = {order: t(f"data.order.{order}", day=day) for order, day in days.items()}
    return ui.choice(t("data.which_day"), labels, key)


def _offer(reading: Reading, file_id: str) -> None:
    report = imports.preview(ui.store(), reading)
    lookalikes = report.lookalikes and st.checkbox(t("data.add_lookalikes"), key=f"lookalikes-{file_id}")
    if lookalikes:
        report = imports.preview(ui.store(), reading, lookalikes=True)
    first, *rest = describe(report, done=False)
    with st.container(key="sheet-preview"):
        with ui.row("import-summary"):
            ui.say(first)
            agreed = report.added and ui.button(t("data.import", n=len(report.added)), "import", primary=True)
        trouble = st.empty()
        for line in rest:
            ui.say(line, "quiet")
        if report.added:
            _preview([found.play for found in report.added])
    if agreed:
        with trouble, ui.refusals():
            report = imports.add(ui.store(), reading, lookalikes=lookalikes)
            upload.empty("plays")
            ui.notify("\n".join(describe(report, done=True)))
            st.rerun()


def _preview(plays: list[Play]) -> None:
    line = Markup("<li><span>{}</span><span>{}</span><span>{}</span></li>")
    lines = [line.format(long_date(p.date), _outcome(p), listed(p.players)) for p in plays[:PREVIEWED]]
    if len(plays) > PREVIEWED:
        lines.append(Markup("<li>{}</li>").format(t("data.more_plays", n=len(plays) - PREVIEWED)))
    ui.html(Markup('<ul class="import-preview">{}</ul>').format(Markup().join(lines)))


def _outcome(play: Play) -> str:
    score = [] if play.score is None else [str(play.score)]
    return " · ".join([play.game.title(), t(f"result.{play.result}"), *score])
