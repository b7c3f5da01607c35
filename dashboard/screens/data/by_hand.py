"""Adding a game that was played without Velada."""

from typing import Any
from uuid import uuid4

import streamlit as st

from dashboard.screens import seating
from dashboard.shell import ui
from dashboard.shell.i18n import long_date, t
from db.archive import imports
from db.formats import dates
from db.formats.record import Play
from db.formats.reported import SCENES
from db.games import journeys
from engine.errors import VeladaError

_ID, _DONE = "past-id", "past-done"


def show() -> None:
    # The id is in the keys of the boxes that a new game should find empty.
    play_id = st.session_state.setdefault(_ID, str(uuid4()))
    today = ui.table_time().date()
    with st.container(key="setup"):
        with st.container(key="sheet-who"):
            with ui.row():
                game = ui.choice(
                    t("data.game"), {"espinas": "Espinas", "spirit": "Spirit"}, "past-game", "espinas"
                )
                day = st.date_input(
                    t("data.day"), today, dates.FIRST, today, key="past-day", format="YYYY-MM-DD", width=170
                )
            players = seating.seats("past")
        with st.container(key="sheet-how"):
            results = {name: t(f"result.{name}") for name in ("won", "lost")}
            with ui.row():
                result = ui.choice(t("data.result"), results, "past-result", "won")
                details = _mode() if game == "espinas" else _right_card(play_id, result)
            details |= _espinas(play_id, result) if game == "espinas" else _spirit(play_id)
            notes = ui.field(t("data.notes"), f"notes-{play_id}")
    with ui.row("past-actions"):
        agreed = ui.button(t("data.add"), f"add-{play_id}", primary=True)
        # Beside the button: on a phone the top of the page is out of sight, and a game would be added twice.
        outcome = st.empty()
    if done := st.session_state.pop(_DONE, None):
        with outcome:
            ui.notice(done, "done")
    if agreed:
        with outcome, ui.refusals():
            if not day:
                raise VeladaError("play_needs_a_day")
            imports.add_by_hand(
                ui.store(), Play(play_id, day, game, tuple(players), result, notes=notes, **details)
            )
            del st.session_state[_ID]
            st.session_state[_DONE] = t("data.added_by_hand", game=game.title(), day=long_date(day))
            st.rerun()


def _mode() -> dict[str, Any]:
    return {"mode": ui.choice(t("data.mode"), {m: t(f"mode.{m}") for m in SCENES}, "past-mode", "normal")}


def _right_card(play_id: str, result: str) -> dict[str, Any]:
    if result == "won":
        return {"right_card": True}
    answers = {"yes": t("common.yes"), "no": t("common.no")}
    answer = ui.choice(t("data.count.right_card"), answers, f"card-{play_id}")
    return {"right_card": answer == "yes" if answer else None}


def _espinas(play_id: str, result: str) -> dict[str, Any]:
    ui.say(t("data.espinas_counts" if result == "won" else "data.optional_counts"), "quiet")
    return _counts(play_id, *(["score"] if result == "won" else []), "resolved", "thorns", "dead")


def _spirit(play_id: str) -> dict[str, Any]:
    ui.say(t("data.optional_counts"), "quiet")
    details = _counts(play_id, "listening", "level")
    if names := [journey.name for journey in journeys.listing(ui.store())]:
        journey = st.selectbox(
            t("data.journey"), names, None, key="past-journey", placeholder=t("data.no_journey")
        )
        details["journey"] = journey or ""
    return details


def _counts(play_id: str, *names: str) -> dict[str, Any]:
    # No bounds here: a box that Streamlit finds out of range sends nothing, and the count would be lost.
    with st.container(key="counts"):
        return {
            name: st.number_input(t(f"data.count.{name}"), value=None, step=1, key=f"{name}-{play_id}")
            for name in names
        }
