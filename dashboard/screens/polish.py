"""Rewording the story of an ended game of Espinas. The score is not touched."""

from functools import partial

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.stories.tale import dotted
from dashboard.table.sitting import Sitting
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.ending import polish_story
from engine.espinas.state import Game

POLISH = "polish"  # in the address while the form is open


def is_open() -> bool:
    return POLISH in st.query_params


def opener() -> None:
    ui.button(t("archive.polish"), "open-polish", on_click=st.query_params.update, args=({POLISH: "yes"},))


def show(game_id: str) -> None:
    table = Sitting(ESPINAS, game_id, lambda game: POLISH)
    game = table.see(_face_up)
    times = game.times[: len(game.scenes)]

    def save() -> None:
        notes = {time: table.typed(time) for time in times}
        texts = {name: table.typed(name) for name in ("title", "epilogue", "comment")}
        log.play(ui.store(), ESPINAS, game_id, table.step, partial(polish_story, notes=notes, **texts))
        _close()  # not after a refusal, which must leave the text in its boxes

    def area(label: str, name: str, value: str) -> None:
        st.text_area(label, value, key=table.key(name), height="content")

    with ui.form(table.key("form")):
        with ui.row("polish-bar"):
            ui.heading(t("archive.polish"), t("archive.polish_lead"))
            ui.button(
                t("common.save"), f"save-{table.step}", primary=True, submit=True, on_click=ui.guarded(save)
            )
            ui.button(t("common.cancel"), "cancel", submit=True, on_click=_close)
        ui.field(t("archive.title"), table.key("title"), game.title)
        for time, scene in zip(times, game.scenes, strict=True):
            label = dotted(time, scene.location.title, game.character_name(scene.narrator))
            area(ui.literal(label), time, scene.note)
        area(t("tale.epilogue"), "epilogue", game.epilogue)
        area(t("tale.remark"), "comment", game.notes)


def _close() -> None:
    st.query_params.pop(POLISH, None)


def _face_up(game: Game) -> Game:
    game.expect("ended")
    return game
