"""The verifier's buttons: one tap answers every open detail, and counts the Truces earned."""

from functools import partial
from itertools import product

from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.espinas.cards import MOST_HANDS, Card
from engine.espinas.facts import Fact
from engine.espinas.regression import verify
from engine.espinas.state import Game
from engine.espinas.view import View

_SHORTCUTS = {
    "location_only": "L",
    "event_only": "E",
    "neither": "X",
    "location_wrong": "X",
    "event_wrong": "X",
}


def names(table: View) -> dict[str, str]:
    regression = table.current
    return {
        "player": table.seats[regression.seat].player,
        "verifier": table.seats[regression.verifier].player,
        "time": regression.time,
    }


def answer(given: dict[str, bool]) -> "partial[list[Fact]]":
    return partial(verify, location=given.get("location"), event=given.get("event"))


def buttons(sitting: Sitting[Game], table: View, event: Card | None = None) -> None:
    """`event` is given only in private, where the choice of Truces may follow the card."""
    answers = table.current.answers
    pending = [detail for detail, given in answers.items() if given is None]
    right = {(): "earned", ("location",): "location_right", ("event",): "event_right"}.get(
        tuple(pending), "both"
    )
    all_right = answer(dict.fromkeys(pending, True))
    if False in answers.values() or pending == ["location"]:
        sitting.button(t(f"espinas.answer.{right}"), "right", all_right, shortcut="N")
    elif event and event.key_terms and event.hands is not None:
        with ui.row():
            for extra in range(len(event.secondary_terms) + 1):
                paid = event.hands + extra
                label = t(
                    "espinas.answer.with_secondary" if extra else "espinas.answer.all_right",
                    n=extra,
                    paid=paid,
                )
                shortcut = str(extra) if extra < 10 else None
                sitting.button(label, f"earned-{paid}", partial(all_right, truces=paid), shortcut=shortcut)
    else:
        ui.say(t(f"espinas.answer.ask_{right}"), "ask")
        with ui.row("earned"):
            for paid in range(MOST_HANDS + 1):
                sitting.button(
                    f"+{paid}", f"earned-{paid}", partial(all_right, truces=paid), shortcut=str(paid)
                )
    with ui.row():
        for given in product((True, False), repeat=len(pending)):
            if not all(given):
                two = {(True, False): "location_only", (False, True): "event_only", (False, False): "neither"}
                name = two[given[0], given[1]] if len(given) == 2 else f"{pending[0]}_wrong"
                move = answer(dict(zip(pending, given, strict=True)))
                sitting.button(t(f"espinas.answer.{name}"), name, move, shortcut=_SHORTCUTS[name])
