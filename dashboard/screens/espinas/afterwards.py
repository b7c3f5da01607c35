"""Once nothing is hidden: why each verdict was given, and what the checker could learn."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from dashboard.screens.rulings import wording
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import rulings
from engine.espinas import checker
from engine.espinas.facts import Judged
from engine.espinas.state import Attempt, Game


def lessons(game: Game) -> None:
    if not (taught := checker.lessons(game)):
        return
    known = rulings.remembered(ui.store(), game.lang)
    with st.container(key="sheet-lessons"):
        ui.heading(t("espinas.lessons.title"), t("espinas.lessons.lead"), 2)
        for number, ruling in enumerate(taught):
            with ui.row(f"wording-{number}"):
                ui.say(wording(ruling))
                remember = ui.guarded(partial(rulings.remember, ui.store(), game.lang, [ruling]))
                label = t("espinas.lessons.remembered" if ruling in known else "espinas.lessons.remember")
                ui.button(label, f"remember-{number}", on_click=remember, disabled=ruling in known)


def reasons(game: Game) -> None:
    opening = Markup("<details><summary>{}</summary><ul>{}</ul></details>")
    attempts = [
        opening.format(
            t("espinas.reasons.attempt", time=regression.time, number=number),
            Markup().join(_verdict(game, attempt, verdict) for verdict in attempt.verdicts),
        )
        for regression in game.regressions
        for number, attempt in enumerate(regression.attempts, 1)
    ]
    if attempts:
        section = Markup('<section class="sheet reasons"><h2>{}</h2>{}</section>')
        ui.html(section.format(t("espinas.reasons.title"), Markup().join(attempts)))


def _verdict(game: Game, attempt: Attempt, verdict: Judged) -> Markup:
    if verdict.detail == "secondary":
        said = verdict.key
    elif verdict.detail == "protagonist":
        said = game.character_name(attempt.statement.protagonist)
    else:
        said = attempt.said(verdict.detail) or t("espinas.aloud")
    answer = t({True: "common.yes", False: "common.no", None: "espinas.reasons.doubt"}[verdict.right])
    line = t(
        f"espinas.reasons.{verdict.by}",
        detail=t(f"espinas.detail.{verdict.detail}"),
        said=said,
        answer=answer,
    )
    why = " ".join(t(f"why.{reason.code}", key=reason.key, said=reason.said) for reason in verdict.reasons)
    return Markup('<li>{} <span class="quiet">{}</span></li>').format(line, why)
