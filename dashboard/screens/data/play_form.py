"""The boxes of a game that Velada did not see, empty for a new one or filled to correct one."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

import streamlit as st

from dashboard.screens import seating
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.formats import dates
from db.formats.record import Play
from db.formats.reported import ONLY_IN
from db.formats.sheet_words import MODES
from db.games import journeys
from engine.errors import VeladaError

_NO_JOURNEY = " "  # no Journey can be called that


def boxes(key: str, shown: Play, scope: str) -> Callable[[], Play]:
    """Draws them, and returns what reads them. The next game of an evening shares all keys without the id."""
    with ui.kept(scope), st.container(key="setup"):
        with st.container(key="sheet-who"):
            with ui.row():
                games = {"espinas": "Espinas", "spirit": "Spirit"}
                game = ui.choice(t("data.field.game"), games, f"{key}-game", shown.game)
                day = ui.field(t("data.field.date"), f"{key}-day", str(shown.date), width=170)
            players = seating.seats(key, shown.players or None, scope=None)
        with st.container(key="sheet-how"):
            results = {name: t(f"result.{name}") for name in ("won", "lost", shown.result)}
            with ui.row():
                result = ui.choice(t("data.field.result"), results, f"{key}-result", shown.result)
                details = _mode(key, shown) if game == "espinas" else _right_card(shown, result)
            details |= _espinas(shown, result) if game == "espinas" else _spirit(key, shown)
            notes = _notes(shown)

    def read() -> Play:
        if not day.strip():
            raise VeladaError("play_needs_a_day")
        played = dates.read_day(day)
        if played != shown.date and played > ui.table_time().date() + timedelta(1):
            raise VeladaError("play_in_the_future", day=played)
        blank = Play(shown.id, played, game, tuple(players), result, notes=notes)
        kept = {name: getattr(shown, name) for name in (*ONLY_IN[game], "starter")}
        return replace(blank, **kept | details)

    return read


def _mode(key: str, shown: Play) -> dict[str, Any]:
    modes = {mode: t(f"mode.{mode}") for mode in MODES}
    return {"mode": ui.choice(t("data.field.mode"), modes, f"{key}-mode", shown.mode or "normal")}


def _right_card(shown: Play, result: str) -> dict[str, Any]:
    if result == "won":
        return {"right_card": shown.right_card if shown.players and shown.result == "won" else True}
    answers = {"yes": t("common.yes"), "no": t("common.no")}
    before = {True: "yes", False: "no", None: None}[shown.right_card]
    answer = ui.choice(t("data.field.right_card"), answers, f"card-{shown.id}", before, required=False)
    return {"right_card": answer == "yes" if answer else None}


def _espinas(shown: Play, result: str) -> dict[str, Any]:
    ui.say(t("data.espinas_counts" if result == "won" else "data.optional_counts"), "quiet")
    return {"score": None} | _counts(shown, *["score"] * (result == "won"), "resolved", "thorns", "dead")


def _spirit(key: str, shown: Play) -> dict[str, Any]:
    ui.say(t("data.optional_counts"), "quiet")
    piles = [name for name in ("fulfilled", "forgotten", "bonus") if getattr(shown, name) is not None]
    details = _counts(shown, *piles, "listening", "level")
    if names := {
        journey.name: journey.name
        for journey in journeys.listing(ui.store())
        if not journey.built_in or journey.name == shown.journey
    }:
        options = {_NO_JOURNEY: t("data.no_journey"), **names}
        journey = ui.choice(
            t("data.field.journey"), options, f"{key}-journey", names.get(shown.journey, _NO_JOURNEY)
        )
        details["journey"] = journey.strip()
    return details


def _counts(shown: Play, *names: str) -> dict[str, Any]:
    # No bounds here: a box that Streamlit finds out of range sends nothing, and the count would be lost.
    with st.container(key="counts"):
        for name in names:  # through the state, since a box given a value cannot be emptied
            st.session_state.setdefault(f"{name}-{shown.id}", getattr(shown, name))
        return {
            name: st.number_input(t(f"data.field.{name}"), value=None, step=1, key=f"{name}-{shown.id}")
            for name in names
        }


def _notes(shown: Play) -> str:
    label, key = t("data.field.notes"), f"notes-{shown.id}"
    return (
        st.text_area(label, shown.notes, key=key)
        if "\n" in shown.notes
        else ui.field(label, key, shown.notes)
    )
