"""Importing a file: its questions, what it would add, and then adding it."""

import streamlit as st

from dashboard.reports.import_report import describe
from dashboard.reports.questions import summary
from dashboard.screens.data import asking, upload
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.archive import imports
from db.archive.imports import Report
from db.formats import plays_sheet, sources
from db.formats.reported import Reading

LISTED = 10  # plays at first


def show() -> None:
    file = upload.box(t("data.import_file"), "plays", sources.MAX_BYTES)
    if not file:
        ui.say(t("data.import_lead"))
        ui.say(t("data.import_columns"), "quiet")
        return
    id, data = file
    answers = asking.answers(id)

    def read() -> tuple[Reading, Report]:
        reading = sources.read(data, answers)
        return reading, imports.add(ui.store(), reading, dry_run=True)

    with st.container():
        outcome = asking.read(read, answers, id)
    with st.container(key="sheet-preview" if outcome or answers.columns else None):
        top = st.container()
        asking.columns(answers, id, plays_sheet.LAYOUT.fields)
        if outcome:
            with top:
                _offer(*outcome)
            _plays(outcome[1], id)


def _offer(reading: Reading, report: Report) -> None:
    first, *rest = describe(report, reading, done=False)
    with ui.row("import-summary"):
        ui.say(first)
        adds_only = report.added and not report.updated
        label = t("data.import", n=len(report.added)) if adds_only else t("data.import_answers")
        agreed = (report.added or reading.answers.given) and ui.button(label, "import", primary=True)
    if agreed:
        with ui.refusals():
            report = imports.add(ui.store(), reading)
            upload.empty("plays")
            ui.notify("\n".join(describe(report, reading, done=True)))
            st.rerun()
    ui.say("\n".join(rest), "quiet")


def _plays(report: Report, id: str) -> None:
    plays = {found.place: found.play for found in (*report.added, *report.unticked)}
    unticked, shown = {found.place for found in report.unticked}, st.session_state.get(f"listed-{id}", LISTED)
    with st.container(key="import-plays"):
        for place in sorted(plays, key=lambda place: (plays[place].date, place.zfill(9)))[:shown]:
            box = asking.box(id, "skip", place, place not in unticked, "checkbox")
            st.checkbox(ui.literal(summary(plays[place])), **box)
    if len(plays) > shown:
        more = {f"listed-{id}": shown + 5 * LISTED}
        ui.button(t("data.more_plays"), "more-plays", on_click=st.session_state.update, args=(more,))
