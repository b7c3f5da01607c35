"""What the setup pages of both games share: the layout, and the choices about cards."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.screens import seating
from dashboard.shell import ui
from dashboard.shell.i18n import language, language_name, language_names, t


@dataclass(frozen=True)
class Layout:
    """The page's places, made first so that each can be filled once its contents are known."""

    open_game: DeltaGenerator
    questions: DeltaGenerator
    summary: DeltaGenerator
    options: DeltaGenerator
    instructions: DeltaGenerator
    begin: DeltaGenerator


def lay_out(title: str, lead: str) -> Layout:
    open_game = st.container()
    ui.heading(title, lead)
    with st.container(key="setup"):
        with st.container():
            questions, summary = st.container(), st.container()
            options = st.expander(t("setup.options"), key="setup-options")
        instructions = st.container()
    return Layout(open_game, questions, summary, options, instructions, ui.row("begin"))


def choose_dealt(key: str, dealt: bool) -> bool:
    answers = {False: t("setup.box.yes"), True: t("setup.box.no")}
    return bool(ui.choice(t("setup.box.question"), answers, key, dealt))


def last_language() -> str:
    """The cards' language in the last game of either kind, or else the screen's."""
    last = seating.last_state()
    return str(last.lang) if last else language()


def choose_language(key: str, lang: str) -> str:
    return str(ui.choice(t("common.card_language"), language_names(), key, lang))


def summarise(dealt: bool, lang: str, *more: str) -> None:
    """The options are folded away, so the page says what they are set to."""
    cards = t("setup.summary.dealt" if dealt else "setup.summary.box", language=language_name(lang))
    ui.say(" ".join(filter(None, (cards, *more))), "quiet")
