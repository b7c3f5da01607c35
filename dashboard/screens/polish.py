"""Rewording the story of an ended game of Espinas. The score is not touched."""

from typing import Any

import streamlit as st

from dashboard import ui
from dashboard.i18n import t
from dashboard.sitting import Sitting
from dashboard.stories.tale import dotted
from db.espinas import ESPINAS
from engine.espinas.ending import polish_story
from engine.espinas.state import Game

PANEL = "polish"


def sitting(game_id: str) -> Sitting[Game]:
    return Sitting(ESPINAS, game_id, lambda game: f"story-{game.stage}")


def show(table: Sitting[Game]) -> None:
    game = table.see(_face_up)
    times = game.times[: len(game.scenes)]

    def typed() -> dict[str, Any]:
        notes = {time: table.typed(f"note-{time}") for time in times}
        return {"notes": notes, **{name: table.typed(name) for name in ("title", "epilogue", "comment")}}

    def area(label: str, name: str, value: str) -> None:
        st.text_area(ui.literal(label), value, key=table.key(name), height="content")

    with ui.form(table.key("polish")):
        with ui.row("polish-bar"):
            ui.heading(t("archive.polish"), t("archive.polish_lead"))
            table.button(t("common.save"), "polish", polish_story, typed, primary=True, submit=True)
            table.closer(t("common.cancel"), submit=True)
        ui.field(t("archive.title"), table.key("title"), game.title)
        for time, scene in zip(times, game.scenes, strict=True):
            label = dotted(time, scene.location.title, game.character_name(scene.narrator))
            area(label, f"note-{time}", scene.note)
        area(t("tale.epilogue"), "epilogue", game.epilogue)
        area(t("tale.remark"), "comment", game.notes)


def _face_up(game: Game) -> Game:
    game.expect("ended")
    return game
