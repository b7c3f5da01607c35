"""What the host looks after, and a guest need not see in the menu."""

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.shell.i18n import t


def show() -> None:
    ui.heading(t("page.more"))
    with st.container(key="cards"):
        for page in ("decks", "rulings", "data"):
            with st.container(key=f"entry-page-{page}"):
                routes.link(page, t(f"page.{page}"))
                ui.say(t(f"more.{page}"), "quiet")
