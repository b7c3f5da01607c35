"""The boxes of a game that Velada did not see, empty for a new one or filled to correct one."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import Any

import streamlit as st

from dashboard.screens import seating
from dashboard.screens.game_names import game_names
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.formats import dates
from db.formats.games import MODES, PLAY_FORMATS, has
from db.formats.record import COUNTS, Play
from db.games import journeys
from engine.errors import VeladaError

_NO_JOURNEY = " "  # no Journey can be called that
_ONLY_IF_KNOWN = ("fulfilled", "forgotten", "bonus")  # nobody remembers them, but a file may have given them


def boxes(key: str, shown: Play, scope: str) -> Callable[[], Play]:
    """Draws them, and returns what reads them. The next game of an evening shares all keys without the id."""
    with ui.kept(scope), st.container(key="setup"):
        with st.container(key="sheet-who"):
            with ui.row():
                game = ui.choice(t("data.field.game"), game_names(), f"{key}-game", shown.game)
                day = ui.field(t("data.field.date"), f"{key}-day", str(shown.date), width=170)
            players = seating.seats(key, shown.players or None, scope=None)
        with st.container(key="sheet-how"):
            results = {name: t(f"result.{name}") for name in ("won", "lost", shown.result)}
            with ui.row():
                result = ui.choice(t("data.field.result"), results, f"{key}-result", shown.result)
                details = _mode(key, shown) if has(game, "mode") else {}
                details |= _right_card(shown, result) if has(game, "right_card") else {}
            details |= _counts(game, shown, result)
            details |= _journey(key, shown) if has(game, "journey") else {}
            notes = _notes(shown)

    def read() -> Play:
        if not day.strip():
            raise VeladaError("play_needs_a_day")
        played = dates.read_day(day)
        if played != shown.date and played > ui.table_time().date() + timedelta(1):
            raise VeladaError("play_in_the_future", day=played)
        blank = Play(shown.id, played, game, tuple(players), result, notes=notes)
        kept = {name: getattr(shown, name) for name in PLAY_FORMATS[game].columns}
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


def _counts(game: str, shown: Play, result: str) -> dict[str, Any]:
    counts = [name for name in COUNTS if has(game, name)]
    hidden = [name for name in _ONLY_IF_KNOWN if getattr(shown, name) is None]
    asked = [name for name in counts if name not in hidden and (name != "score" or result == "won")]
    ui.say(t("data.espinas_counts" if "score" in asked else "data.optional_counts"), "quiet")
    # No bounds here: a box that Streamlit finds out of range sends nothing, and the count would be lost.
    with st.container(key="counts"):
        for name in asked:  # through the state, since a box given a value cannot be emptied
            st.session_state.setdefault(f"{name}-{shown.id}", getattr(shown, name))
        return dict.fromkeys(counts) | {
            name: st.number_input(t(f"data.field.{name}"), value=None, step=1, key=f"{name}-{shown.id}")
            for name in asked
        }


def _journey(key: str, shown: Play) -> dict[str, Any]:
    names = {
        journey.name: journey.name
        for journey in journeys.listing(ui.store())
        if not journey.built_in or journey.name == shown.journey
    }
    if not names:
        return {}
    options = {_NO_JOURNEY: t("data.no_journey"), **names}
    chosen = ui.choice(
        t("data.field.journey"), options, f"{key}-journey", names.get(shown.journey, _NO_JOURNEY)
    )
    return {"journey": chosen.strip()}


def _notes(shown: Play) -> str:
    label, key = t("data.field.notes"), f"notes-{shown.id}"
    return (
        st.text_area(label, shown.notes, key=key)
        if "\n" in shown.notes
        else ui.field(label, key, shown.notes)
    )
