"""A game of Espinas: the board beside whatever the table must do now."""

import threading
from collections.abc import Callable
from functools import cache

import streamlit as st

from dashboard.screens.espinas import adjusting, characters, exploration, regression, reveals, thorns
from dashboard.screens.espinas.board import board
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games.espinas import ESPINAS
from engine import words
from engine.espinas.state import Game
from engine.espinas.view import View, view

Screen = Callable[[Sitting[Game], View], None]


def _rules(sitting: Sitting[Game], table: View) -> None:
    topic = {"draw": "statement", "reward": "verify", "doom": "thorn"}.get(table.stage, table.stage)
    ui.heading(t("common.rules"))
    for paragraph in t(f"espinas.rules.{topic}").splitlines():
        ui.say(paragraph)
    sitting.closer(primary=True)


STAGES: dict[str, Screen] = {
    "exploration": exploration.show,
    "draw": regression.draw,
    "statement": regression.statement,
    "verify": regression.verify,
    "reward": regression.verify,
    "wrong": regression.wrong,
    "thorn": thorns.victims,
    "doom": thorns.doom,
    "finish": regression.finish,
}
PANELS: dict[str, Screen] = {
    "rules": _rules,
    "characters": characters.show,
    "describe": characters.describe,
    "adjust": adjusting.show,
    "abandon": adjusting.abandon,
    "contest": regression.contest,
    "narrate": exploration.narrate,
    "warn": reveals.warn,
    "key": reveals.key,
    "vote": reveals.vote,
    "correct": reveals.correct,
}


def show(game_id: str) -> None:
    sitting = Sitting(ESPINAS, game_id, _moment)
    table = sitting.see(view)
    if table.stage == "ended":
        from dashboard.screens.espinas import ending

        sitting.toolbar({})
        ending.show(sitting)
        return
    sitting.toolbar(
        {
            "characters": (t("espinas.characters.title"), "G"),
            "adjust": (t("espinas.adjust.title"), "A"),
            "rules": (t("common.rules"), "H"),
        }
    )
    with st.container(key="room"):
        with st.container(key="action"):
            (PANELS[sitting.panel] if sitting.panel else STAGES[table.stage])(sitting, table)
        ui.html(board(table))
    if sitting.panel:
        _keep_draft(sitting, table)
    _load_lexicon(table.lang)


def _keep_draft(sitting: Sitting[Game], table: View) -> None:
    """Streamlit forgets a box that is not drawn, so one that a panel covers is drawn out of sight."""
    if table.stage == "statement" or (table.stage == "exploration" and not table.dealt):
        with st.container(key="covered"), ui.form(sitting.key("draft")):
            (regression.boxes if table.stage == "statement" else exploration.boxes)(sitting, table)
            ui.button(t("common.save"), "covered-submit", submit=True, disabled=True)


def _moment(game: Game) -> str:
    attempts = len(game.regression.attempts) if game.regressions else 0
    return f"{game.stage}-{len(game.scenes)}-{len(game.regressions)}-{attempts}"


@cache
def _load_lexicon(lang: str) -> None:
    """While the first Scene is told, so that the first statement does not wait for it."""
    threading.Thread(target=words.prepare, args=(lang,), daemon=True).start()
