"""One player: what they have done, whose Scenes they remember, and their games."""

import streamlit as st

from dashboard.charts import gallery, style
from dashboard.play.templates import macro
from dashboard.screens import address, entries, renaming
from dashboard.screens.charts import framed
from dashboard.shell import routes, ui
from dashboard.shell.i18n import long_date, t
from dashboard.stories.wording import say
from db.archive import career
from db.archive.career import Career

EDIT = "edit"  # in the address while the form is open


def show() -> None:
    if not (name := st.query_params.get("name", "")):
        routes.go("players")
    player = career.career(ui.store(), name)
    with ui.row("history-bar"):
        ui.heading(
            player.name, t("player.since", day=long_date(player.since)) if player.since else t("player.new")
        )
        if EDIT in st.query_params:
            ui.button(t("common.back"), "close-renaming", on_click=st.query_params.pop, args=(EDIT,))
        else:
            ui.button(
                t("player.edit"), "open-renaming", on_click=st.query_params.update, args=({EDIT: "yes"},)
            )
    if EDIT in st.query_params:
        with st.container(key="sheet-player"):
            renaming.show(player.name)
        return
    _figures(player)
    with st.container(key="chart-columns"):
        for side, found in (("remembers", player.remembers), ("remembered_by", player.remembered_by)):
            if found:
                title = say(f"player.{side}", name=player.name)
                framed(
                    side, title, t(f"player.{side}_lead"), gallery.bar_chart(found, style.AMBER, league=True)
                )
    page = career.games(ui.store(), name, address.page())
    if page.total:
        address.pager(t("history.count", n=page.total), page.number, page.last)
        with st.container(key="entries"):
            for entry in page.entries:
                entries.card(entry)


def _figures(player: Career) -> None:
    """Only those that there is something behind."""
    nights, lived, recalled, spirit = player.nights, player.survivals, player.recalled, player.as_spirit
    figures = (
        ("nights", nights.of, nights.of, t("player.won", n=nights.hits)),
        ("survivals", lived.of, lived.hits, t("player.of_nights", n=lived.of)),
        ("told", lived.of or player.told, player.told, ""),
        ("recalled", recalled.of, recalled.hits, t("player.of_scenes", n=recalled.of)),
        ("seances", player.seances.of, player.seances.of, t("player.won", n=player.seances.hits)),
        ("as_spirit", player.seances.of, spirit.of, t("player.won", n=spirit.hits) if spirit.of else ""),
    )
    shown = [(n, t(f"player.{name}", n=n), more) for name, known, n, more in figures if known]
    ui.html(macro("figures.html", "figures")(shown))
