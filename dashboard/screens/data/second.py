"""The second folder for the automatic backups: how the copies stand, and choosing it."""

from pathlib import Path

import streamlit as st

from dashboard.reports import backup_text
from dashboard.screens.data import folders
from dashboard.shell import ui
from dashboard.shell.i18n import explain, t
from db.sqlite import second_folder
from engine.errors import VeladaError

CHOOSING = "choosing-second-folder"
_FAULTS = ("db_full", "db_read_only")


def show(folder: Path) -> None:
    ui.heading(t("data.second.title"), level=2)
    root = second_folder.chosen(folder)
    if st.session_state.get(CHOOSING):
        _choose(folder)
        return
    ui.say(t("data.second.kept_in", path=root) if root else t("data.second.lead"))
    failed = root and not _caught_up(folder, root)
    with ui.row():
        if failed:
            ui.button(t("common.try_again"), "second-again")  # Each drawing of the page tries.
        ui.button(
            t("data.second.change" if root else "data.second.choose"), "second-choose", on_click=_toggle
        )
        if root:
            ui.button(
                t("data.second.stop"), "second-stop", on_click=ui.guarded(lambda: second_folder.stop(folder))
            )


def _caught_up(folder: Path, root: Path) -> bool:
    """Tries now, so that what the page says is true now."""
    try:
        latest = second_folder.in_time(lambda: second_folder.catch_up(folder))
    except VeladaError as error:
        if error.key == "second_slow":
            ui.say(t("data.second.slow"), "warning")
        else:
            ui.say(t("data.second.failed", cause=_cause(error, root)), "warning")
        return False
    when = latest and backup_text.when(latest, ui.table_time().tzinfo)
    ui.say(t("data.second.latest", backup=when) if when else t("data.second.nothing_yet"), "quiet")
    return True


def _choose(folder: Path) -> None:
    ui.say(t("data.second.how"))
    path = folders.box()
    with ui.row():
        use = ui.button(t("data.second.use"), "second-use", primary=True)
        ui.button(t("common.cancel"), "second-cancel", on_click=_toggle)
    if use and not path:
        ui.notice(t("data.second.how"))
    elif use and path:
        try:
            second_folder.choose(folder, path)
        except VeladaError as error:
            ui.notice(_cause(error, path))
        else:
            _toggle()
            st.rerun()
    if path and path.is_absolute():
        folders.inside(path)


def _cause(error: VeladaError, path: Path) -> str:
    if error.key.startswith("second_"):
        return explain(error)
    return t(f"data.failed.{error.key if error.key in _FAULTS else 'other'}", path=path)


def _toggle() -> None:
    st.session_state[CHOOSING] = not st.session_state.get(CHOOSING)
