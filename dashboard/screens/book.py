"""History's third view, which makes a book of the ended games."""

from functools import partial

import streamlit as st

from dashboard.book import season
from dashboard.book.job import Job
from dashboard.screens.decks import files
from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import t

JOB = "book-job"


def show() -> None:
    job: Job | None = st.session_state.get(JOB)
    with st.container(key="sheet-book"):
        ui.heading(t("book.heading"), t("book.lead"), 2)
        if job and not job.done:
            _progress(job)
        elif job and not job.failure:
            with ui.row():
                files.download(t("book.download"), "velada.pdf", job.file.read_bytes, primary=True)
                ui.button(
                    t("book.another"), "another-book", on_click=partial(st.session_state.pop, JOB, None)
                )
        else:
            if job:
                ui.notice(t("book.failed", cause=job.failure))
            _dates()


def _dates() -> None:
    with ui.form("book"), ui.row():
        since, until = (
            ui.field(t(f"stats.{end}"), f"book-{end}", placeholder=t("stats.day_hint"), width=150)
            for end in ("since", "until")
        )
        asked = ui.button(t("book.make"), "make-book", primary=True, submit=True)
    if asked:
        st.session_state.pop(JOB, None)
        with ui.refusals():
            first, last = season.days(ui.store(), since, until)
            st.session_state[JOB] = Job(ui.store().folder, first, last, pieces.paper())
            st.rerun()


@st.fragment(run_every=0.5)
def _progress(job: Job) -> None:
    if job.done:
        st.rerun()
    st.progress(job.percent, ui.literal(t("book.making", percent=job.percent)))
