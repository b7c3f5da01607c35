"""Choices kept in the page's address, so that a refresh or the Back button returns to the same list."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from engine.text import LINE

PAGE = "page"


def choice(label: str, options: Mapping[str, str], name: str) -> str:
    """Pills, of which the first is the default."""
    key = _chosen(options, name)
    ui.choice(
        label, options, key, required=True, on_change=_keep, args=(name, key), label_visibility="collapsed"
    )
    return str(st.session_state[key])


def select(label: str, options: Mapping[str, str], name: str) -> str:
    """A list, of which the first is the default."""
    key = _chosen(options, name)
    return str(ui.select(label, options, key, on_change=_keep, args=(name, key)))


def field(label: str, name: str, **options: Any) -> str:
    key = f"address-{name}"
    st.session_state[key] = st.query_params.get(name, "")[:LINE]
    return ui.field(label, key, on_change=_keep, args=(name, key), **options).strip()


def query(label: str, name: str) -> str:
    return field(label, name, placeholder=label, label_visibility="collapsed")


def page() -> int:
    number = st.query_params.get(PAGE, "")
    return int(number) if number.isdecimal() and len(number) < 10 else 1


def pager(caption: str, number: int, last: int) -> None:
    """Above its list, so that Next stays under the finger and no page opens scrolled to its end."""
    with ui.row("pager"):
        ui.say(caption, "quiet")
        if last == 1:
            return
        for label, target in (("first", 1), ("previous", number - 1)) if number > 1 else ():
            _turn(label, target)
        ui.say(t("history.page", number=number, last=last), "quiet centred")
        for label, target in (("next", number + 1), ("last", last)) if number < last else ():
            _turn(label, target)


def _turn(label: str, target: int) -> None:
    ui.button(t(f"history.{label}"), f"turn-{label}", on_click=st.query_params.update, args=({PAGE: target},))


def _chosen(options: Mapping[str, str], name: str) -> str:
    """The key of a widget, now set to what the address says. Other options make it another widget."""
    value, key = st.query_params.get(name, ""), f"address-{name}-{crc32(repr(options).encode()):x}"
    st.session_state[key] = value if value in options else next(iter(options))
    return key


def _keep(name: str, key: str) -> None:
    st.query_params.pop(PAGE, None)
    if value := st.session_state[key]:
        st.query_params[name] = value
    else:
        st.query_params.pop(name, None)
