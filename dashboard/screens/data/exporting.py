"""Downloading the ended games as a spreadsheet."""

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import language, t
from db.archive import plays
from db.formats import plays_sheet, sheets

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show() -> None:
    store, lang = ui.store(), language()
    count = plays.count(store)
    ui.say(t("data.export_lead", n=count) if count else t("data.nothing_to_export"))
    # Functions, so that a file is made only on the tap that asks for it.
    files = {
        "xlsx": (_XLSX, lambda: plays_sheet.to_xlsx(plays.plays(store))),
        "csv": ("text/csv", lambda: sheets.for_excel(plays_sheet.to_csv(plays.plays(store)), lang)),
    }
    with ui.row():
        for suffix, (mime, make) in files.items():
            label = ui.literal(t(f"data.export_{suffix}"))
            st.download_button(
                label, make, f"velada-plays.{suffix}", mime, on_click="ignore", disabled=not count
            )
    ui.say(t("data.export_limits"), "quiet")
