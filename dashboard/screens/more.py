"""What the host looks after, and a guest need not see in the menu."""

import signal
import threading

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.shell.i18n import t

GOODBYE = 1  # seconds for the last page to reach the browser


def show() -> None:
    ui.heading(t("page.more"))
    with st.container(key="cards"):
        for page in ("decks", "rulings", "data"):
            with st.container(key=f"entry-page-{page}"):
                routes.link(page, t(f"page.{page}"))
                ui.say(t(f"more.{page}"), "quiet")
    with st.empty():
        if ui.confirmed(t("more.quit"), t("more.quit_question"), "quit"):
            ui.notice(t("more.stopped"), "done stopped")
            # The server then stops as it does for Ctrl+C, with its last backup.
            threading.Timer(GOODBYE, signal.raise_signal, (signal.SIGINT,)).start()
