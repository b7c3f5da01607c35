"""A box for one file, which is empty again once the file has been used."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.formats.files import MB


def box(label: str, name: str, limit: int) -> tuple[str, bytes] | None:
    """The file's id and its content. Keys made from the id keep answers from passing to the next file."""
    # Streamlit's own words are English only, so the styles show these in their place.
    words = Markup('<style>:root {{ --choose-file: "{}"; --too-big: "{}"; }}</style>')
    ui.html(words.format(t("data.choose_file"), t("error.file_too_big", limit=limit // MB)))
    file = st.file_uploader(label, key=key(name), max_upload_size=limit // MB)
    return (file.file_id, file.getvalue()) if file else None


def key(name: str) -> str:
    return f"upload-{name}-{st.session_state.get(f'uploads-{name}', 0)}"


def empty(name: str) -> None:
    st.session_state[f"uploads-{name}"] = st.session_state.get(f"uploads-{name}", 0) + 1
