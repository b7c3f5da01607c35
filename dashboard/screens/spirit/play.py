"""A game of Spirit on a screen: the toolbar, then its phase or the panel opened over it."""

import streamlit as st

from dashboard.screens.spirit import answer, correction, ending, log, pieces, revelation, seance
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games.spirit import SPIRIT
from engine.spirit import counting, rules
from engine.spirit.state import Game
from engine.spirit.view import View, view


def show(game_id: str) -> None:
    sitting = Sitting(SPIRIT, game_id, lambda game: f"{game.phase}{len(game.past)}")
    seen = sitting.see(view)
    panels = {"rules": (t("common.rules"), "H")}
    if seen.phase != "ended":
        panels["abandon"] = (t("spirit.abandon"), "Q")
    sitting.toolbar(panels)
    with st.container(key=f"spirit-{seen.phase}"):
        _PANELS.get(sitting.panel, _PHASES[seen.phase])(sitting, seen)


def _rules(sitting: Sitting[Game], seen: View) -> None:
    points = t(f"spirit.rules.{seen.phase}").splitlines()
    if seen.phase == "exchanges" and counting.spirit_has_a_requirement(len(seen.players)):
        points.append(t("spirit.rules.three_players"))
    with ui.row("spirit-head"):
        ui.heading(t("common.rules"))
        sitting.closer(primary=True)
    ui.html(pieces.checklist(points))


def _abandon(sitting: Sitting[Game], seen: View) -> None:
    ui.heading(t("common.abandon"), t("spirit.abandon_journey" if seen.journey else "spirit.abandon_alone"))
    with ui.row():
        sitting.button(t("common.abandon"), "danger-abandon", rules.abandon)
        sitting.closer(primary=True)


_PHASES = {"exchanges": seance.show, "revelation": revelation.show, "ended": ending.show}
_PANELS = {
    "rules": _rules,
    "abandon": _abandon,
    "answer": answer.show,
    "counts": seance.other_counts,
    "level": ending.record_level,
    "log": log.edit,
    "remark": log.remark,
    "correct": correction.correct,
    "delete": correction.delete,
}
