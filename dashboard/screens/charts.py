"""Three questions that a group asks of its games, and the charts that answer them."""

import streamlit as st

from dashboard.charts import gallery
from dashboard.screens import address
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.stories.outcome import board_name
from db.archive import history, stats
from db.archive.history import BOARDS, Board
from db.archive.stats import Scope
from db.formats.dates import read_span
from db.formats.games import has

# Each question's columns of charts. A last, lone column takes the whole width.
QUESTIONS = {
    "better": (("scenes_recalled",), ("scores",)),
    "forget": (
        ("forgotten_details", "recall_by_time", "truces"),
        ("recall_by_player", "recall_by_narrator", "deaths"),
    ),
    "understood": (("wins_by_spirit",), ("wins_by_player_count", "missed_conditions"), ("margins",)),
}
GAMES = {"better": "espinas", "forget": "espinas", "understood": "spirit"}


def show() -> None:
    ui.heading(t("page.charts"))
    if not (kinds := history.kinds(ui.store())):
        with st.container(key="sheet-empty"):
            ui.heading(t("stats.empty"), t("stats.empty_lead"), 2)
            routes.link("home", t("history.play"))
        return
    # The page opens on a question that their games can answer.
    asked = sorted(QUESTIONS, key=lambda question: GAMES[question] not in kinds)
    question = address.choice(t("stats.question"), {q: t(f"stats.ask.{q}") for q in asked}, "question")
    with ui.row("chart-filters"):
        board = _board(every=question == "forget") if has(GAMES[question], "mode") else None
        groups = stats.groups(ui.store(), GAMES[question])
        names = {key: ", ".join(players) or t("stats.nobody_named") for key, players in groups.items()}
        group = address.select(t("stats.group"), {"": t("stats.any_group"), **names}, "group")
        typed = [
            address.field(t(f"stats.{name}"), name, placeholder=t("stats.day_hint"), width=190)
            for name in ("since", "until")
        ]
    since, until = (read_span(text)[end] if text.strip() else None for end, text in enumerate(typed))
    if since and until and since > until:
        ui.notice(t("error.dates_reversed"))
        return
    with st.container(key="chart-columns"):
        for column in QUESTIONS[question]:
            with st.container():
                for name in column:
                    panel(name, Scope(board, group or None, since, until))


def panel(name: str, scope: Scope) -> None:
    framed(name, t(f"stats.title.{name}"), t(f"stats.lead.{name}"), gallery.chart(ui.store(), name, scope))


def framed(name: str, title: str, lead: str, chart: gallery.Chart | None) -> None:
    with st.container(key=f"panel-{name}"):
        ui.heading(title, lead, 2)
        if chart is None:
            ui.say(t("stats.nothing"), "quiet nothing")
            return
        ui.chart(chart.figure, f"chart-{name}")
        if chart.note:
            ui.say(chart.note)


def _board(every: bool) -> Board | None:
    """Scores of different modes cannot share a record, so only the rates can take them all."""
    boards = {board.key: board for board in history.boards(ui.store()) or BOARDS[:1]}
    names = {"": t("stats.any_mode")} if every else {}
    names |= {key: board_name(board.mode, board.starter) for key, board in boards.items()}
    return boards.get(address.select(t("stats.mode"), names, "mode"))
