"""The Revelation: the one moment at which Velada needs to be told anything."""

import streamlit as st

from dashboard.screens.spirit import pieces
from dashboard.screens.spirit.seance import tally
from dashboard.screens.spirit.verdict_form import VerdictForm
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.seats import leftwards
from engine.spirit import rules
from engine.spirit.counting import EXCHANGES
from engine.spirit.state import Game
from engine.spirit.view import View


def show(sitting: Sitting[Game], seen: View) -> None:
    spirit, left = seen.players[seen.spirit], seen.players[leftwards(seen.spirit, len(seen.players))[0]]
    with st.container(key="spirit-halves"):
        with st.container(key="spirit-telling"):
            ui.heading(t("spirit.revelation.title"))
            ui.html(pieces.checklist(t("spirit.revelation.steps", spirit=spirit, left=left).splitlines()))
            partly = 0 < seen.counted < EXCHANGES  # such a count would seem to contradict the choices
            ui.say("" if partly else tally(seen), "quiet")
        with st.container(key="spirit-form"):
            form = VerdictForm(sitting, seen, seen.bonus)
            form.draw()
            form.submit(t("spirit.revelation.verdict"), rules.reveal_ghost)
            form.remarks()
