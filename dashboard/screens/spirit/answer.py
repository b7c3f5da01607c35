"""The Spirit's private check of an Answer. Nothing is stored, and the advice takes itself off the screen."""

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.spirit.answer import Advice, advise
from engine.spirit.state import Game
from engine.spirit.view import View
from engine.words import prepare

ADVICE = "spirit-advice"


def show(sitting: Sitting[Game], seen: View) -> None:
    boxes = sitting.key("answer"), sitting.key("card-words")

    def check() -> None:
        answer, card_words = (st.session_state.get(box, "") for box in boxes)
        # A refusal may quote what was typed, so it is shown and wiped like any advice.
        with ui.refusals(lambda text: st.session_state.update({ADVICE: (text, "warning")})):
            st.session_state[ADVICE] = _said(advise(answer, card_words, seen.lang))
            st.session_state.update(dict.fromkeys(boxes, ""))

    ui.heading(t("spirit.answer.title"), t("spirit.answer.lead", name=seen.players[seen.spirit]))
    with st.form(sitting.key("check"), border=False):
        ui.field(t("spirit.answer.answer"), boxes[0])
        ui.field(t("spirit.answer.card_words"), boxes[1])
        ui.button(t("spirit.answer.check"), "check", primary=True, submit=True, on_click=check)
    with st.container(key="spirit-advice-place"):
        if ADVICE in st.session_state:
            text, style = st.session_state.pop(ADVICE)
            ui.notice(text, f"{style} secret fleeting")  # room.js redraws the page without it
    sitting.closer(t("spirit.answer.hide"))
    prepare(seen.lang)  # last, so that the lexicon loads while the Spirit types


def _said(advice: Advice) -> tuple[str, str]:
    fine = advice.one_word and (advice.kinship is None or advice.kinship.verdict == "clear")
    # Good news about its length must not open a warning about its family.
    lines = (
        [t("spirit.answer.one_word")]
        if fine
        else []
        if advice.one_word
        else [t("spirit.answer.several_words")]
    )
    if advice.kinship:
        lines.append(t(f"spirit.answer.{advice.kinship.verdict}", word=advice.kinship.word))
    return " ".join(lines if fine else [*lines, t("spirit.answer.your_call")]), "done" if fine else "warning"
