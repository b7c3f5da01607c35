"""Where the group left off: the last night, the score to beat, and the Journey."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from dashboard.shell import routes, ui
from dashboard.shell.i18n import long_date, t
from dashboard.stories import outcome, titles
from dashboard.stories.tale import dotted
from db.archive import history
from db.games import journeys
from db.games.recovery import suspecting_damage


def show() -> None:
    with st.container(key="recap"):
        for card in (_last_night, _record, _journey):
            with ui.refusals(), suspecting_damage():  # a damaged game must not hide the other cards
                card()


def _last_night() -> None:
    if entry := history.last_night(ui.store()):
        with _card(f"{entry.kind}-last", t("recap.last_night")):
            routes.link("story", titles.title(entry), id=entry.id)
            ui.say(dotted(t(f"page.{entry.kind}"), long_date(entry.day)), "quiet")
            ui.say(outcome.result(entry.outcome.result, entry.outcome.score), "quiet")


def _record() -> None:
    """Of the mode that they play now, or of the next that has one."""
    records = ((board, history.record(ui.store(), board)) for board in history.boards(ui.store()))
    if found := next(((board, entry) for board, entry in records if entry), None):
        board, entry = found
        with _card("record", t("recap.to_beat")):
            routes.link("history", t("recap.points", n=entry.outcome.score), view="ranking", mode=board.key)
            ui.say(dotted(outcome.board_name(board.mode, board.starter), long_date(entry.day)), "quiet")
            ui.say(titles.given(entry), "quiet")


def _journey() -> None:
    for heading in journeys.listing(ui.store())[:1]:
        journey = journeys.load(ui.store(), heading.id).journey
        now = journey.standing
        with _card("spirit", t("recap.journey_over" if heading.finished else "recap.journey")):
            routes.link("journey", heading.name, id=heading.id)
            ui.say(t("recap.standing", level=now.level, beyond=now.beyond, limbo=now.limbo), "quiet")
            if not heading.finished:
                ui.say(t("recap.bonus") if now.bonus else t("recap.pile", n=max(now.pile, 0)), "quiet")


@contextmanager
def _card(name: str, kicker: str) -> Iterator[None]:
    with st.container(key=f"entry-{name}"):
        ui.say(kicker, "kicker")
        yield
