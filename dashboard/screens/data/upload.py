"""A box for one file, which is empty again once the file has been used."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.formats.files import LEGACY, MB
from engine.errors import VeladaError

T = TypeVar("T")

_READ = "upload-read"


def box(label: str, name: str, limit: int) -> tuple[str, bytes] | None:
    """The file's id and its content. Keys made from the id keep answers from passing to the next file."""
    # Streamlit's own words are English only, so the styles show these in their place.
    words = Markup('<style>:root {{ --choose-file: "{}"; --too-big: "{}"; }}</style>')
    ui.html(words.format(t("data.choose_file"), t("error.file_too_big", limit=limit // MB)))
    file = st.file_uploader(label, key=key(name), max_upload_size=limit // MB)
    return (file.file_id, file.getvalue()) if file else None


def read_once(file_id: str, reader: Callable[..., T], data: bytes, **answers: Any) -> T:
    """A long file is slow to read again at each tap."""
    if st.session_state.get(_READ, ("",))[0] != file_id:
        st.session_state[_READ] = file_id, {}
    known, asked = st.session_state[_READ][1], repr({name: value for name, value in answers.items() if value})
    if asked not in known:
        try:
            known[asked] = reader(data, **answers)
        except VeladaError as error:
            known[asked] = error
    if isinstance(known[asked], VeladaError):
        raise known[asked]
    outcome: T = known[asked]
    return outcome


def encoding(guess: str, file_id: str) -> str:
    names = {code: t(f"data.encoding.{code}") for code in LEGACY}
    return str(ui.choice(t("data.which_encoding"), names, f"encoding-{file_id}", guess))


def key(name: str) -> str:
    return f"upload-{name}-{st.session_state.get(f'uploads-{name}', 0)}"


def empty(name: str) -> None:
    st.session_state.pop(_READ, None)
    st.session_state[f"uploads-{name}"] = st.session_state.get(f"uploads-{name}", 0) + 1
