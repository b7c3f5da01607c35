"""The séance log and the table's remark: written after the game, for retelling."""

import streamlit as st
from markupsafe import Markup

from dashboard.screens.spirit import pieces
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting, close_panel
from engine.spirit import rules
from engine.spirit.counting import EXCHANGES
from engine.spirit.facts import LogEntry
from engine.spirit.state import Game
from engine.spirit.view import View


def show(seen: View) -> None:
    told = [_told(number, entry, seen) for number, entry in enumerate(seen.log, 1) if _says_something(entry)]
    if told:
        ui.html(
            pieces.sheet(
                t("spirit.log.title"), Markup('<div class="spirit-log">{}</div>').format(Markup().join(told))
            )
        )
    if seen.notes:
        ui.say(seen.notes, "ritual")


def edit(sitting: Sitting[Game], seen: View) -> None:
    def typed() -> dict[str, list[LogEntry]]:
        entries = [
            LogEntry(
                sitting.typed(f"asker-{number}", None),
                sitting.typed(f"question-{number}"),
                sitting.typed(f"meant-{number}"),
                tuple(sitting.typed(f"read-{number}-{seat}") for seat in range(len(seen.players))),
            )
            for number in range(EXCHANGES)
        ]
        return {"entries": entries}

    with ui.form(sitting.key("log")):
        with ui.row("spirit-head"):
            ui.heading(t("spirit.log.title"), t("spirit.log.lead"))
            sitting.button(
                t("spirit.log.save"), "save-log", rules.log_seance, typed, primary=True, submit=True
            )
            ui.button(t("common.back"), "leave-log", submit=True, on_click=close_panel)
        with st.container(key="spirit-thirds"):
            for number in range(EXCHANGES):
                with st.container(key=f"sheet-exchange-{number}"):
                    _fields(sitting, seen, number)


def remark(sitting: Sitting[Game], seen: View) -> None:
    def typed() -> dict[str, str]:
        return {"notes": sitting.typed("notes")}

    ui.heading(t("spirit.log.remark"))
    with ui.form(sitting.key("remark")):
        st.text_area(t("spirit.log.remark_lead"), seen.notes, key=sitting.key("notes"))
        with ui.row():
            sitting.button(t("common.save"), "save-remark", rules.remark, typed, primary=True, submit=True)
            ui.button(t("common.back"), "leave-remark", submit=True, on_click=close_panel)


def _fields(sitting: Sitting[Game], seen: View, number: int) -> None:
    tracked = seen.past[number].medium if number < len(seen.past) else None
    entry = (
        seen.log[number] if number < len(seen.log) else LogEntry(tracked, readings=("",) * len(seen.players))
    )
    mediums = {seat: seen.players[seat] for seat in seen.mediums}
    ui.heading(t(f"spirit.exchange.{number + 1}"), level=2)
    ui.choice(t("spirit.log.asker"), mediums, sitting.key(f"asker-{number}"), entry.medium, required=False)
    ui.field(t("spirit.log.question"), sitting.key(f"question-{number}"), entry.question)
    ui.field(t("spirit.log.meant"), sitting.key(f"meant-{number}"), entry.answer)
    for seat, name in mediums.items():
        label = ui.literal(t("spirit.log.read_by", name=name))
        ui.field(label, sitting.key(f"read-{number}-{seat}"), entry.readings[seat])


def _says_something(entry: LogEntry) -> bool:
    return any((entry.question, entry.answer, *entry.readings))


def _told(number: int, entry: LogEntry, seen: View) -> Markup:
    asked = "" if entry.medium is None else t("spirit.log.asked", name=seen.players[entry.medium])
    readings = Markup().join(
        Markup("<dt>{}</dt><dd>{}</dd>").format(seen.players[seat], reading)
        for seat, reading in enumerate(entry.readings)
        if reading
    )
    return Markup(
        '<article><h3>{}</h3><p class="quiet">{}</p><p class="spirit-question">{}</p>'
        '<p class="spirit-word">{}</p><dl>{}</dl></article>'
    ).format(t(f"spirit.exchange.{number}"), asked, entry.question, entry.answer, readings)
