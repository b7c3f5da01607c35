"""Recording the level drawn from Between-Worlds. Velada knows only what the table types here."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import levels
from engine.spirit.journey import Level


def level_form(journey_id: str, level: Level, leave: Callable[[], object]) -> None:
    key = f"level-{level.game}-{level.id}"

    def save() -> None:
        typed = {
            name: st.session_state[f"{key}-{name}"] for name in ("chapter", "ghosts", "experience", "helpers")
        }
        levels.save(ui.store(), journey_id, replace(level, **typed))
        ui.saved(key)
        leave()

    ui.heading(t("journey.level.title"), t("journey.level.lead"))
    with ui.kept(key), ui.form(key):
        st.text_area(t("journey.level.chapter"), level.chapter, key=f"{key}-chapter", height=150)
        with ui.row():
            pieces.cards(t("journey.level.ghosts"), f"{key}-ghosts", level.ghosts)
            pieces.cards(t("journey.level.helpers"), f"{key}-helpers", level.helpers)
        ui.field(t("journey.level.experience"), f"{key}-experience", level.experience)
        with ui.row():
            ui.button(
                t("journey.level.save"), "save-level", primary=True, submit=True, on_click=ui.guarded(save)
            )
            ui.button(t("common.back"), "leave-level", submit=True, on_click=leave)
