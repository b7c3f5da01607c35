"""What is offered for damaged or missing data: a repair, or else a whole backup."""

from pathlib import Path

import streamlit as st

from dashboard.reports import backup_text
from dashboard.screens.data import restoring
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import recovery, repair
from db.sqlite.folder import data_folder
from db.sqlite.store import Store
from engine.errors import VeladaError

# What this browser's last repair could not do: read the file at all, or mend everything in it.
_OUTCOME, _UNREADABLE, _LEFT = "repair-outcome", "unreadable", "left"


def show(error: VeladaError) -> None:
    """In place of a page."""
    folder = data_folder()
    repairable = error.key != "db_missing" and st.session_state.get(_OUTCOME) != _UNREADABLE
    with st.container(key="sheet-recovery"):
        ui.heading(t("data.recovery"), level=2)
        if repairable:
            ui.say(t("data.repair_lead"))
            repair_buttons(folder, primary=True)
        if latest := recovery.latest_good(folder):
            ui.say("\n".join(backup_text.offer(latest, ui.table_time().tzinfo)))
            if ui.button(t("data.restore_latest"), "restore-latest", primary=not repairable):
                with ui.refusals():
                    st.session_state.pop(_OUTCOME, None)
                    restoring.put_back(folder, latest.path)
        else:
            ui.say(t("data.none_good"))
        restoring.choose(folder)
        if error.key == "db_missing" and ui.confirmed(t("data.afresh"), t("data.afresh_question"), "afresh"):
            Store(folder, afresh=True)
            st.rerun()


def repair_buttons(folder: Path, *, primary: bool = False) -> None:
    with ui.refusals():
        if st.session_state.get(_OUTCOME) != _LEFT:
            if ui.button(t("data.repair"), "repair", primary=primary):
                _repair(folder)
        elif ui.confirmed(t("data.give_up"), t("data.give_up_question"), "give-up"):
            repair.give_up(folder)
            del st.session_state[_OUTCOME]
            st.rerun()


def _repair(folder: Path) -> None:
    try:
        with st.spinner(ui.literal(t("data.repairing"))):
            done = repair.repair(folder)
    except VeladaError as error:
        if error.key not in recovery.DAMAGE:
            raise
        st.session_state[_OUTCOME] = _UNREADABLE
        ui.notify(t("data.beyond_repair"), "refused")
    else:
        st.session_state[_OUTCOME] = _LEFT if done.left else None
        ui.notify("\n".join(backup_text.repaired(done)), "warning" if done.left else "done")
    ui.store.cache_clear()
    st.rerun()
