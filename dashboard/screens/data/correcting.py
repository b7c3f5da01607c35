"""Correcting a game that was imported or added by hand, from its story's page."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dashboard.reports.journey_changes import journey_changes
from dashboard.screens.data import play_form
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.archive import imports, plays
from db.archive.history import Entry
from db.formats.record import Play
from db.games import journeys
from engine.errors import VeladaError
from engine.spirit.facts import Fate
from engine.spirit.journey import Ending

_SHOWN = "correcting"  # the play as it was when the form opened
_FATES: dict[str, Fate] = {"beyond": "beyond", "stays": "stays", "limbo": "limbo"}


def opener(game_id: str) -> None:
    def open_form() -> None:
        st.session_state[_SHOWN] = plays.play(ui.store(), game_id)

    ui.button(t("data.correct"), "correct-play", on_click=ui.guarded(open_form))


def is_open(game_id: str) -> bool:
    return _SHOWN in st.session_state and st.session_state[_SHOWN].id == game_id


def show(entry: Entry) -> None:
    shown: Play = st.session_state[_SHOWN]
    with st.container(key="correcting"):
        ui.heading(t("data.correct"))
        # An imported id may hold anything, and keys become class names.
        read = play_form.boxes("correct", replace(shown, id="correct"), shown.id)
        warning = st.empty()
        with ui.row("past-actions"):
            agreed = ui.button(t("common.save"), "save-correction", primary=True)
            ui.button(t("common.cancel"), "cancel-correction", on_click=_close, args=(shown.id,))
            outcome = st.empty()
    if entry.journey_id:
        with warning:
            _warn(entry.journey_id, shown, read)
    if agreed:
        with outcome, ui.refusals():
            imports.correct(ui.store(), shown, read())
            _close(shown.id)
            ui.notify(t("data.corrected"))
            st.rerun()


def _close(game_id: str) -> None:
    st.session_state.pop(_SHOWN, None)
    ui.saved(game_id)


def _warn(journey_id: str, shown: Play, read: Callable[[], Play]) -> None:
    """What saving would do to the game's Journey."""
    try:
        play = imports.corrected(shown, shown, read())
    except VeladaError:  # Save says why
        return
    if (play.journey, play.fate) != (shown.journey, shown.fate):
        stays_in = play.journey == shown.journey and play.fate
        ending = Ending(shown.id, _FATES[play.fate]) if stays_in else None
        ui.say("\n".join(journey_changes(journeys.load(ui.store(), journey_id), shown.id, ending)), "warning")
