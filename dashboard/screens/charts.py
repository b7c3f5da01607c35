"""Three questions that a group asks of its games, and the charts that answer them."""

import re

import streamlit as st

from dashboard.charts import gallery
from dashboard.screens import address
from dashboard.shell import routes, ui
from dashboard.shell.i18n import language, t
from dashboard.stories.outcome import board_name
from db.archive import history, stats
from db.archive.history import BOARDS, Board
from db.archive.stats import Scope
from db.formats.dates import read_day

# Each question's columns of charts. A last, lone column takes the whole width.
QUESTIONS = {
    "better": (("scores",),),
    "forget": (("recall_by_time", "recall_by_narrator"), ("recall_by_player", "truces", "deaths")),
    "understood": (("wins_by_spirit",), ("wins_by_player_count", "missed_conditions"), ("margins",)),
}


def show() -> None:
    ui.heading(t("page.charts"))
    if not (groups := stats.groups(ui.store())):
        with st.container(key="sheet-empty"):
            ui.heading(t("stats.empty"), t("stats.empty_lead"), 2)
            routes.link("home", t("history.play"))
        return
    question = address.choice(t("stats.question"), {q: t(f"stats.ask.{q}") for q in QUESTIONS}, "question")
    with ui.row("chart-filters"):
        board = None if question == "understood" else _board(every=question == "forget")
        names = {key: ", ".join(players) or t("stats.nobody_named") for key, players in groups.items()}
        names = {"": t("stats.any_group"), **names}
        group = ui.select(t("stats.group"), names, f"group-{language()}")
        typed = [
            ui.field(t(f"stats.{name}"), name, placeholder=t("stats.day_hint"), width=190)
            for name in ("since", "until")
        ]
    since, until = (
        read_day(text, None if re.match(r"\s*\d{4}", text) else "dmy") if text.strip() else None
        for text in typed
    )
    if since and until and since > until:
        ui.notice(t("error.dates_reversed"))
        return
    with st.container(key="chart-columns"):
        for column in QUESTIONS[question]:
            with st.container():
                for name in column:
                    panel(name, Scope(board, group or None, since, until))


def panel(name: str, scope: Scope) -> None:
    chart = gallery.chart(ui.store(), name, scope)
    with st.container(key=f"panel-{name}"):
        ui.heading(t(f"stats.title.{name}"), t(f"stats.lead.{name}"), 2)
        if chart is None:
            ui.say(t("stats.nothing"), "quiet nothing")
            return
        ui.chart(chart.figure, f"chart-{name}")
        if chart.note:
            ui.say(chart.note)


def _board(every: bool) -> Board | None:
    """Scores of different modes cannot share a record, so only the rates can take them all."""
    boards = history.boards(ui.store()) or BOARDS[:1]
    names: dict[Board | None, str] = {None: t("stats.any_mode")} if every else {}
    names |= {board: board_name(board.mode, board.starter) for board in boards}
    options = list(names)
    chosen: int = ui.select(t("stats.mode"), dict(enumerate(names.values())), f"board-{every}-{language()}")
    return options[chosen]
