"""Importing a file: its questions, what it would add, and then adding it."""

from typing import Any

import streamlit as st
from markupsafe import Markup

from dashboard.reports.file_notes import accented
from dashboard.reports.import_report import describe, texts
from dashboard.screens.data import pairs, upload
from dashboard.screens.game_names import game_names
from dashboard.shell import ui
from dashboard.shell.i18n import explain, listed, long_date, t
from db.archive import imports
from db.formats import dates, sources
from db.formats.record import Play
from db.formats.reported import Reading
from engine.errors import VeladaError

PREVIEWED = 5


def show() -> None:
    file = upload.box(t("data.import_file"), "plays", sources.MAX_BYTES)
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
            reading = upload.read_once(file_id, sources.read, data, **answers)
        except VeladaError as error:
            question = sources.question(error)
            if question is None or question in answers:
                raise
            answers[question] = _ask(question, error, f"{question}-{file_id}")
            if answers[question] is None:
                return None
            continue
        if reading.notes.encoding and "encoding" not in answers:
            chosen = upload.encoding(reading.notes.encoding, file_id)
            answers["encoding"] = None if chosen == reading.notes.encoding else chosen
            ui.say(accented(texts(upload.read_once(file_id, sources.read, data, **answers))))
        elif "keep_zeros" not in answers and any("zero_dropped" in found.remarks for found in reading.found):
            answers["keep_zeros"] = st.checkbox(t("data.keep_zeros"), key=f"zeros-{file_id}")
        else:
            return reading


def _ask(question: str, error: VeladaError, key: str) -> Any:
    if question == "game":
        return ui.choice(t("data.which_game"), game_names(), key)
    cause = sources.cause(error)
    if cause.key == "dates_disagree":
        ui.say(explain(cause), "warning")
        return ui.choice(
            t("data.which_order"), {order: t(f"data.first.{order}") for order in dates.ORDERS}, key
        )
    written = str(cause.values["value"])
    ui.say(t("data.doubtful_day", row=error.values["row"], value=written), "warning")
    days = dates.readings(written).items()
    labels = {order: f"{long_date(day)} ({t(f'data.first.{order}')})" for order, day in days}
    return ui.choice(t("data.which_day"), labels, key)


def _offer(reading: Reading, file_id: str) -> None:
    report, answers = imports.preview(ui.store(), reading), {}
    if report.pairs and (answers := pairs.ask(report.pairs, file_id)):
        report = imports.preview(ui.store(), reading, answers=answers)
    first, *rest = describe(report, reading, done=False)
    with st.container(key="sheet-preview"):
        with ui.row("import-summary"):
            ui.say(first)
            adds_only = report.added and not report.updated
            label = t("data.import", n=len(report.added)) if adds_only else t("data.import_answers")
            agreed = (report.added or answers) and ui.button(label, "import", primary=True)
        trouble = st.empty()
        for line in rest:
            ui.say(line, "quiet")
        if report.added:
            _preview([found.play for found in report.added])
    if agreed:
        with trouble, ui.refusals():
            report = imports.add(ui.store(), reading, answers=answers)
            upload.empty("plays")
            ui.notify("\n".join(describe(report, reading, done=True)))
            st.rerun()


def _preview(plays: list[Play]) -> None:
    line = Markup("<li><span>{}</span><span>{}</span><span>{}</span></li>")
    lines = [line.format(long_date(p.date), pairs.outcome(p), listed(p.players)) for p in plays[:PREVIEWED]]
    if len(plays) > PREVIEWED:
        lines.append(Markup("<li>{}</li>").format(t("data.more_plays", n=len(plays) - PREVIEWED)))
    ui.html(Markup('<ul class="import-preview">{}</ul>').format(Markup().join(lines)))
