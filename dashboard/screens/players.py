"""Everyone who has played, and mending their names."""

import streamlit as st
from markupsafe import Markup

from dashboard.shell import routes, ui
from dashboard.shell.i18n import long_date, t
from db.archive import players
from db.archive.players import Player

WHO, NEW_NAME = "player", "new-name"


def show() -> None:
    ui.heading(t("page.players"), t("players.lead"))
    roster = players.roster(ui.store())
    if not roster:
        with st.container(key="sheet-empty"):
            ui.heading(t("players.empty"), t("players.empty_lead"), 2)
            routes.link("home", t("history.play"))
        return
    names = [player.name for player in roster]
    with st.container(key="players"):
        with st.container(key="sheet-player"):
            name = ui.select(t("players.player"), {name: name for name in names}, WHO)
            _rename(name)
            _merge(name, [other for other in names if other != name])
        ui.html(_table(roster))


def _rename(name: str) -> None:
    key = f"{NEW_NAME}-{name}"

    def rename() -> None:
        st.session_state[WHO] = renamed = players.rename(ui.store(), name, st.session_state[key])
        ui.saved(key)
        ui.notify(t("players.renamed", name=name, new=renamed))

    with ui.kept(key), st.form("rename", border=False), ui.row():
        ui.field(t("players.new_name"), key, name)
        ui.button(
            t("players.rename"), "rename-player", primary=True, submit=True, on_click=ui.guarded(rename)
        )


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
        st.session_state[WHO] = into
        ui.notify(t("players.merged", name=name, into=into))

    with ui.refusals():
        players.check_merge(ui.store(), name, into)
        ui.say(t("players.merge_question", name=name, into=into), "warning")
        ui.button(t("players.merge"), "danger-merge", on_click=ui.guarded(merge))


def _table(roster: list[Player]) -> Markup:
    heads = (t(f"players.{name}") for name in ("player", "games", "won", "last_played"))
    rows = (
        Markup('<tr><th scope="row">{0.name}</th><td>{0.games}</td><td>{0.won}</td><td>{1}</td></tr>').format(
            player, long_date(player.last_played)
        )
        for player in roster
    )
    return Markup('<table class="roster"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>').format(
        Markup().join(Markup('<th scope="col">{}</th>').format(head) for head in heads), Markup().join(rows)
    )
