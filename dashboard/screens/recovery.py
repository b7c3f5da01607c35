"""What damaged or missing data offers in place of any page: the latest good backup."""

import streamlit as st

from dashboard.reports import backup_text
from dashboard.screens.data import restoring
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import doctor, recovery
from db.sqlite.folder import data_folder
from db.sqlite.store import Store
from engine.errors import VeladaError


def show(error: VeladaError) -> None:
    folder = data_folder()
    with st.container(key="sheet-recovery"):
        ui.heading(t("data.recovery"), level=2)
        if error.key in doctor.REPAIRABLE:
            _repair()
        if latest := recovery.latest_good(folder):
            ui.say("\n".join(backup_text.offer(latest, ui.table_time().tzinfo)))
            if ui.button(
                t("data.restore_latest"), "restore-latest", primary=error.key not in doctor.REPAIRABLE
            ):
                with ui.refusals():
                    restoring.put_back(folder, latest.path)
        else:
            ui.say(t("data.none_good"))
        restoring.choose(folder)
        if error.key == "db_missing" and ui.confirmed(t("data.afresh"), t("data.afresh_question"), "afresh"):
            Store(folder, afresh=True)
            st.rerun()


def _repair() -> None:
    ui.say(t("data.repair_lead"))
    if ui.button(t("data.repair"), "repair", primary=True):
        with ui.refusals():
            ui.notify(t("data.repaired", n=doctor.repair(ui.store())))
            st.rerun()
