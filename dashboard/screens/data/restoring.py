"""Choosing a backup and restoring it. This needs no working database."""

from pathlib import Path

import streamlit as st

from dashboard.reports import backup_text
from dashboard.screens.data import upload
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.formats.files import MB
from db.games import recovery
from db.sqlite import backup, restore, second_folder

MAX_UPLOAD = 500 * MB  # the server holds it in memory; `velada restore` takes larger ones


def choose(folder: Path) -> None:
    """A file, or one of the automatic backups."""
    file = upload.box(t("data.backup_file"), "backup", MAX_UPLOAD)
    if file:
        _confirm(folder, file[1], file[0])
    elif automatic := _automatic(folder):
        labels = {name: _label(each, folder) for name, each in automatic.items()}
        with st.container(key="automatic"):
            name = st.radio(
                t("data.or_automatic"),
                list(automatic),
                None,
                format_func=labels.__getitem__,
                key=upload.key("backup") + "-automatic",
                width="stretch",
            )
        if name:
            _confirm(folder, automatic[name].path, name)


def _automatic(folder: Path) -> dict[str, backup.Backup]:
    """By file name, so that a backup and its copy are listed once."""
    found: dict[str, backup.Backup] = {}
    for each in second_folder.with_copies(folder):
        found.setdefault(each.path.name, each)
    return found


def _label(made: backup.Backup, folder: Path) -> str:
    """Two spans, which the styles set on a line each."""
    when = ui.literal(backup_text.when(made, ui.table_time().tzinfo))
    if not made.path.is_relative_to(folder):  # A sync program may have to download a copy before it opens.
        return when
    return f"{when} {ui.literal(backup_text.holdings(backup.holdings(made.path)))}"


def put_back(folder: Path, source: Path | bytes) -> None:
    restored = recovery.put_back(folder, source)
    ui.store.cache_clear()
    upload.empty("backup")
    kept = [t("data.kept_at", path=restored.kept)] if restored.kept else []
    ui.notify("\n".join([t("data.restored", n=restored.games), *kept]))
    st.rerun()


def _confirm(folder: Path, source: Path | bytes, key: str) -> None:
    with ui.refusals():
        ui.say(t("data.backup_holds", holds=backup_text.holdings(restore.look_inside(source))))
        if ui.confirmed(t("data.restore_this"), t("data.restore_question"), f"restore-{key}"):
            put_back(folder, source)
