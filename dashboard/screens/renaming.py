"""Mending a player's name, on their page."""

import streamlit as st

from dashboard.reports.questions import summary
from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.archive import doubles, players
from db.games import lobby
from engine.text import fold


def show(name: str) -> None:
    _rename(name)
    _merge(name, sorted((other for other in lobby.known_players(ui.store()) if other != name), key=fold))


def _rename(name: str) -> None:
    key = f"new-name-{name}"

    def rename() -> None:
        st.query_params["name"] = renamed = players.rename(ui.store(), name, st.session_state[key])
        ui.saved(key)
        ui.notify(t("players.renamed", name=name, new=renamed))

    with ui.kept(key), st.form("rename", border=False), ui.row():
        ui.field(t("players.new_name"), key, name)
        ui.button(t("players.rename"), "rename-player", submit=True, on_click=ui.guarded(rename))


def _merge(name: str, others: list[str]) -> None:
    ui.heading(t("players.twice"), t("players.twice_lead", name=name), 2)
    into = ui.select(
        t("players.into"),
        {other: other for other in others},
        f"into-{name}",
        index=None,
        placeholder=t("players.choose"),
    )
    if into is None:
        return

    def merge() -> None:
        players.merge(ui.store(), name, into)
        doubles.merge(ui.store(), [pair for key, pair in pairs.items() if st.session_state[key]])
        st.query_params["name"] = into
        ui.notify(t("players.merged", name=name, into=into))

    with ui.refusals():
        players.check_merge(ui.store(), name, into)
        ui.say(t("players.merge_question", name=name, into=into), "warning")
        pairs = {f"double-{pair.stated.id}": pair for pair in doubles.after_merging(ui.store(), name, into)}
        for key, pair in pairs.items():
            label = t("data.merge_games", kept=summary(pair.game), gone=summary(pair.stated))
            st.checkbox(ui.literal(label), {*pair.game.players} == {*pair.stated.players}, key)
        ui.button(t("players.merge"), "danger-merge", on_click=ui.guarded(merge))
