"""What a damaged database offers in place of any page: the latest good backup."""

import streamlit as st

from dashboard.screens.data import restoring
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.sqlite import restore
from db.sqlite.folder import data_folder


def show() -> None:
    folder = data_folder()
    with st.container(key="sheet-recovery"):
        ui.heading(t("data.recovery"), level=2)
        if latest := restore.latest_good(folder):
            ui.say(t("data.latest_good", backup=restoring.describe(latest)))
            if ui.button(t("data.restore_latest"), "restore-latest", primary=True):
                with ui.refusals():
                    restoring.put_back(folder, latest.path)
        else:
            ui.say(t("data.none_good"))
        restoring.choose(folder)
