"""Moving between the pages."""

from collections.abc import Callable
from typing import Any, NoReturn
from urllib.parse import parse_qsl, urlsplit

import streamlit as st

from dashboard.shell.addresses import PAGES
from dashboard.shell.i18n import t
from dashboard.shell.ui import literal


def page(name: str, draw: Callable[[], None] = lambda: None) -> Any:
    """Streamlit knows a page by its address alone, so a link need not know what draws it."""
    return st.Page(draw, title=t(f"page.{name}"), url_path=name, default=name == "home")


def link(name: str, label: str, /, **params: str) -> None:
    st.page_link(page(name), label=literal(label), query_params=params)


def go(name: str, /, **params: str) -> NoReturn:
    st.switch_page(page(name), query_params=params)


def go_to(address: str) -> NoReturn:
    """One of our own pages, with its query."""
    parts = urlsplit(address)
    name = parts.path.strip("/")
    go(name if name in PAGES else "home", **dict(parse_qsl(parts.query)))
