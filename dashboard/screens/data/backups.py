"""Making a backup, and going back to one."""

from pathlib import Path

import streamlit as st

from dashboard.screens.data import restoring, second
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import lobby
from db.sqlite import backup, second_folder
from db.sqlite.folder import BACKUPS


def show() -> None:
    folder = ui.store().folder
    if not st.session_state.get(second.CHOOSING):
        _back_up_or_restore(folder)
    with st.container(key="sheet-second"):
        second.show(folder)


def _back_up_or_restore(folder: Path) -> None:
    with st.container(key="setup"):
        with st.container(key="sheet-backup"):
            ui.heading(t("data.backup"), level=2)
            ui.say(t("data.backup_lead"))
            if lobby.unfinished(ui.store()):
                ui.say(t("data.holds_secrets"), "warning")
            _download()
            ui.say(t("data.automatic", path=folder / BACKUPS), "quiet")
        with st.container(key="sheet-restore"):
            ui.heading(t("data.restore"), level=2)
            restoring.choose(folder)
            if not second_folder.chosen(folder):
                ui.say(t("data.second.new_computer"), "quiet")


def _download() -> None:
    # A download's address needs no access key, so it exists only from this tap until the next.
    slot = st.empty()
    with slot:
        asked = ui.button(t("data.make_backup"), "make-backup", primary=True)
    if asked:
        with ui.refusals():
            data, name = backup.as_bytes(ui.store().folder), backup.file_name(ui.table_time())
            label = ui.literal(t("data.download_backup"))
            slot.download_button(label, data, name, "application/vnd.sqlite3", type="primary")
