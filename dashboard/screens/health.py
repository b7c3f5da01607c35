"""A line above a page when some data is damaged or left out, or the last automatic backup failed."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games.recovery import DAMAGE, noticed
from db.sqlite import autobackup
from db.sqlite.folder import BACKUPS, data_folder, unmerged

SAID = "damage-said"  # set by a page that has offered the repair itself
_CAUSES = ("db_full", "db_read_only", "db_locked")


def show(place: DeltaGenerator) -> None:
    folder = data_folder()
    if damage := noticed(folder):
        from dashboard.screens import recovery  # late: it brings both games' rules

        with place, ui.row("health"):
            what = t("data.damaged_games", n=damage.games) if damage.games else t("data.damaged_other")
            ui.say(f"{what} {t('data.damaged_advice')}")
            recovery.repair_buttons(folder)
    elif (failure := autobackup.failure(folder)) and failure.key not in DAMAGE:
        with place, ui.row("health"):
            cause = t(
                f"data.failed.{failure.key if failure.key in _CAUSES else 'other'}", path=folder / BACKUPS
            )
            ui.say(t("data.backup_failed", cause=cause))
            if ui.button(t("common.try_again"), "back-up-again"):
                if autobackup.catch_up(folder):
                    ui.notify(t("data.backed_up"))
                st.rerun()
    elif waiting := unmerged(folder):
        with place, ui.row("health"):
            ui.say(t("data.not_merged", path=waiting[0]))
