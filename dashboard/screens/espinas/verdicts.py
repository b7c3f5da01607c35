"""On an ended game's story page: why each verdict was given, and the wordings that Velada can be taught."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.stories.html import TEMPLATES
from db.games import log, rulings
from db.games.espinas import ESPINAS
from engine.espinas import checker


def show(game_id: str) -> None:
    game = log.load(ui.store(), ESPINAS, game_id).state
    if lessons := checker.lessons(game):
        known = rulings.remembered(ui.store(), game.lang)
        with st.container(key="story-lessons"):
            ui.heading(t("espinas.lessons.title"), t("espinas.lessons.lead"), level=2)
            for number, lesson in enumerate(lessons):
                with ui.row(f"lesson-{number}"):
                    ui.say(
                        t(
                            "rulings.accepted" if lesson.accepted else "rulings.refused",
                            key=lesson.key,
                            said=lesson.said,
                        )
                    )
                    if lesson in known:
                        ui.say(t("espinas.lessons.remembered"), "quiet")
                    else:
                        teach = ui.guarded(partial(rulings.remember, ui.store(), game.lang, [lesson]))
                        ui.button(t("espinas.lessons.remember"), f"remember-{number}", on_click=teach)
    if any(regression.attempts for regression in game.regressions):
        ui.html(Markup(TEMPLATES.get_template("reasons.html").render(game=game, t=t)))
