"""Handing a file to the reader."""

from collections.abc import Callable

import streamlit as st

from dashboard.shell import ui

TYPES = {
    "pdf": "application/pdf",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(
    label: str, name: str, make: Callable[[], bytes], key: str = "download", primary: bool = False
) -> None:
    """The file is made only when asked for."""
    ending = name.rpartition(".")[2]
    st.download_button(
        ui.literal(label),
        make,
        name,
        TYPES[ending],
        f"{key}-{ending}",
        on_click="ignore",
        type="primary" if primary else "secondary",
    )
