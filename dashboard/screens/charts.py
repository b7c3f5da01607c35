"""Three questions that a group asks of its games, and the charts that answer them."""

from datetime import date

import streamlit as st

from dashboard.charts import gallery
from dashboard.screens import address
from dashboard.shell import routes, ui
from dashboard.shell.i18n import language, t
from dashboard.stories.outcome import board_name
from db.archive import history, stats
from db.archive.history import BOARDS, Board
from db.archive.stats import Scope

# Each question's columns of charts. A last, lone column takes the whole width.
QUESTIONS = {
    "better": (("scores",),),
    "forget": (("recall_by_time", "recall_by_narrator"), ("recall_by_player", "truces", "deaths")),
    "understood": (("wins_by_spirit",), ("wins_by_player_count", "missed_conditions"), ("margins",)),
}
FIRST_DAY, LAST_DAY = date(1900, 1, 1), date(2199, 12, 31)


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
        group = st.selectbox(
            t("stats.group"), list(names), format_func=names.__getitem__, key=f"group-{language()}"
        )
        since, until = _day("since"), _day("until")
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
    chosen = st.selectbox(
        t("stats.mode"),
        range(len(options)),
        format_func=list(names.values()).__getitem__,
        key=f"board-{every}-{language()}",
    )
    return options[chosen]


def _day(name: str) -> date | None:
    label = t(f"stats.{name}")
    return st.date_input(label, None, FIRST_DAY, LAST_DAY, key=name, format="DD/MM/YYYY")
