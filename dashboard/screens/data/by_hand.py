"""Adding a game that was played without Velada."""

from uuid import uuid4

import streamlit as st

from dashboard.screens.data import asking, play_form
from dashboard.shell import ui
from dashboard.shell.i18n import long_date, t
from db.archive import imports
from db.formats.record import Play

_ID, _DONE, _ASKING = "past-id", "past-done", "past-asking"


def show() -> None:
    play_id = st.session_state.setdefault(_ID, str(uuid4()))
    read = play_form.boxes("past", Play(play_id, ui.table_time().date(), "espinas", (), "won"), _ID)
    with ui.row("past-actions"):
        agreed = ui.button(t("data.add"), f"add-{play_id}", primary=True)
        # Beside the button: on a phone the top of the page is out of sight.
        outcome = st.empty()
    if done := st.session_state.pop(_DONE, None):
        with outcome:
            ui.notice(done, "done")
    asked = st.session_state.pop(_ASKING, None)
    if not (agreed or asked):
        return

    def refuse(text: str) -> None:
        with outcome:
            ui.notice(text)

    with ui.refusals(refuse):
        play = read()
        if not agreed and play != asked:  # the form has changed since
            return
        form = str(hash(play))  # Answers about one version of the form do not hold for the next.
        reading = imports.typed(play, asking.answers(form))
        imports.add(ui.store(), reading, dry_run=True)
        if reading.answers.unanswered():
            st.session_state[_ASKING] = play
            with outcome:
                ui.say(t("data.answer_first"), "warning")
            asking.questions(reading.answers, form)  # below the button, where a second tap cannot answer
            return
        report = imports.add(ui.store(), reading)
        done = "added" if report.added else "updated" if report.updated else "kept"
        st.session_state[_DONE] = t(f"data.{done}_by_hand", game=play.game.title(), day=long_date(play.date))
        del st.session_state[_ID]
        ui.saved(_ID)
        st.rerun()
