"""The table sets the game straight."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dashboard.screens.espinas.characters import choose_seat
from dashboard.shell import routes, ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from db.games import log
from engine.espinas import adjustments, ending
from engine.espinas.state import Game
from engine.espinas.view import View


def show(sitting: Sitting[Game], table: View) -> None:
    def adjustment(name: str, move: Callable[..., Any], **arguments: Any) -> None:
        label = t(f"espinas.adjust.{name}", name=seat.name, **arguments)
        key = f"adjust-{name}-{arguments.get('time', '')}"
        sitting.button(
            label, key, partial(move, **arguments), lambda: {"reason": sitting.typed("why")}, submit=True
        )

    user = None if sitting.subject is None else table.seats[sitting.subject]  # of the ability just used
    ui.heading(t("espinas.adjust.title"), t("espinas.adjust.carry_out" if user else "espinas.adjust.lead"))
    if user and user.character.text:
        ui.say(user.character.text, "warning")
    number = choose_seat(sitting, table, sitting.subject)
    seat = table.seats[number]
    because = t("espinas.adjust.ability", name=user.name) if user else ""
    with ui.form(sitting.key("adjust")):
        ui.field(t("espinas.adjust.reason"), sitting.key("why"), because)
        with ui.row():
            if not seat.alive:
                adjustment("revive", adjustments.revive, seat=number)
            else:
                adjustment("more", adjustments.adjust_truces, seat=number, change=1)
                if seat.truces:
                    adjustment("fewer", adjustments.adjust_truces, seat=number, change=-1)
                if table.stage != "exploration":
                    adjustment("turn", adjustments.give_turn, seat=number)
                    adjustment("kill", adjustments.kill, seat=number)
            for time in table.thorn_times:
                adjustment("thorn", adjustments.cancel_thorn, time=time)
    if table.told:
        ui.say(t("espinas.adjust.correct"), "quiet")
        with ui.row("times"):
            for time in list(table.marks)[: table.told]:
                sitting.opener(time, "warn", ("correct", time))
    with ui.row("asides"):
        sitting.opener(t("common.abandon"), "abandon")
        sitting.closer()


def abandon(sitting: Sitting[Game], _: View) -> None:
    ui.heading(t("common.abandon"))
    ui.say(t("common.abandon_question"), "warning")
    with ui.row():
        sitting.button(t("common.yes_do", action=t("common.abandon")), "danger-abandon", ending.abandon)
        sitting.closer(primary=True)
    deletion(sitting)


def deletion(sitting: Sitting[Game]) -> None:
    if ui.confirmed(t("common.delete"), t("common.delete_question"), f"delete-{sitting.id}"):
        log.delete(ui.store(), sitting.id)
        ui.notify(t("common.deleted"))
        routes.go("home")
