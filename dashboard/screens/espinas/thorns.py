"""A Thorn: whom it would kill, and who pays to save them."""

from functools import partial
from typing import Any

from dashboard.screens.espinas import characters, faces
from dashboard.screens.espinas.board import full_name
from dashboard.shell import ui
from dashboard.shell.i18n import listed, t
from dashboard.table.sitting import Sitting
from engine.espinas.state import Game
from engine.espinas.thorns import accept_death, cancel_death, strike
from engine.espinas.view import View


def victims(sitting: Sitting[Game], table: View) -> None:
    assert table.thorn and table.outcome
    player = table.seats[table.outcome.seat].player
    ui.heading(
        t("espinas.thorn.title"),
        t("espinas.thorn.read" if table.dealt else "espinas.thorn.take", player=player),
    )
    if table.thorn.card:
        ui.html(faces.cards(table.thorn.card))

    def chosen() -> dict[str, Any]:
        return {"victims": sitting.typed("victims", ()), "note": sitting.typed("how")}

    living = {number: full_name(seat) for number, seat in enumerate(table.seats) if seat.alive}
    with ui.form(sitting.key("thorn")):
        likely: Any = list(table.likely_victims)
        ui.choice(t("espinas.thorn.whom"), living, sitting.key("victims"), likely, selection_mode="multi")
        ui.field(t("espinas.thorn.how"), sitting.key("how"))
        sitting.button(
            t("espinas.thorn.strike"), "strike", strike, chosen, submit=True, primary=True, shortcut="N"
        )
    characters.last_resorts(sitting, table)


def doom(sitting: Sitting[Game], table: View) -> None:
    doomed = listed(table.seats[seat].name for seat in table.saviours)
    ui.heading(t("espinas.doom.title", names=doomed, n=len(table.saviours)), t("espinas.doom.lead"))
    first = next(iter(table.saviours))
    for victim, payers in table.saviours.items():
        name = table.seats[victim].name
        with ui.row(f"doomed-{victim}"):
            for payer in payers:
                label = t(
                    "espinas.doom.own" if payer == victim else "espinas.doom.gift",
                    name=name,
                    payer=table.seats[payer].name,
                )
                sitting.button(
                    label, f"save-{victim}-{payer}", partial(cancel_death, victim=victim, payer=payer),
                    primary=(victim, payer) == (first, payers[0]),
                    shortcut=str(payer + 1) if victim == first else None,
                )  # fmt: skip
            dies, shortcut = partial(accept_death, victim=victim), "X" if victim == first else None
            sitting.button(t("espinas.doom.dies", name=name), f"danger-{victim}", dies, shortcut=shortcut)
    for seat in table.seats:
        if seat.alive and seat.truces and (rule := characters.sharing_rule(seat)):
            ui.say(t("espinas.characters.says", name=seat.name, text=rule), "quiet")
    characters.last_resorts(sitting, table)
