"""Each Character's card: its ability, and giving Truces."""

from functools import partial

from dashboard.screens.espinas.board import full_name
from dashboard.shell import ui
from dashboard.shell.i18n import t
from dashboard.table.sitting import Sitting
from engine.espinas.setup import describe_character
from engine.espinas.state import Game
from engine.espinas.truces import give_truces, use_ability
from engine.espinas.view import SeatView, View


def choose_seat(sitting: Sitting[Game], table: View, first: int | None = None) -> int:
    people = {number: full_name(seat) for number, seat in enumerate(table.seats)}
    key, first = sitting.key(f"seat-{sitting.panel}"), (table.turn or 0) if first is None else first
    return int(ui.choice(t("espinas.characters.which"), people, key, first))


def sharing_rule(seat: SeatView) -> str:
    return seat.character.sharing or ("" if seat.shares else t("error.hector_never_gives"))


def reminder(table: View, number: int) -> None:
    """An ability is easily forgotten at the moment when it would help."""
    seat = table.seats[number]
    if seat.character.text and not seat.ability_used:
        ui.say(t("espinas.characters.reminder", name=seat.name, text=seat.character.text), "quiet")


def last_resorts(sitting: Sitting[Game], table: View) -> None:
    """When a life is at stake, anyone's ability may be the one that matters."""
    for number, seat in enumerate(table.seats):
        if seat.alive and seat.character.text and not seat.ability_used:
            with ui.row(f"wording-{number}"):
                reminder(table, number)
                _use(sitting, number, seat)


def _use(sitting: Sitting[Game], number: int, seat: SeatView) -> None:
    """Velada cannot read what an ability does, so using one leads on to the adjustments."""
    label = t("espinas.characters.used" if seat.ability_used else "espinas.characters.use")
    move = partial(use_ability, seat=number)
    sitting.button(label, f"ability-{number}", move, then=("adjust", number), disabled=seat.ability_used)


def show(sitting: Sitting[Game], table: View) -> None:
    ui.heading(t("espinas.characters.title"))
    number = choose_seat(sitting, table)
    seat = table.seats[number]
    ability = seat.character.text or t("espinas.characters.on_the_card")
    ui.say(t("espinas.characters.says", name=t("espinas.characters.ability"), text=ability))
    _use(sitting, number, seat)
    rule = sharing_rule(seat) or t("espinas.characters.on_the_card")
    ui.say(t("espinas.characters.says", name=t("espinas.characters.sharing"), text=rule))
    if not seat.alive:
        ui.say(t("error.is_dead", name=seat.name), "quiet")
    elif not seat.truces:
        ui.say(t("error.no_truce", name=seat.name), "quiet")
    elif seat.shares:
        with ui.row():
            for other, receiver in enumerate(table.seats):
                if other != number and receiver.alive:
                    gift = partial(give_truces, giver=number, receiver=other)
                    sitting.button(t("espinas.characters.give", name=receiver.name), f"give-{other}", gift)
    with ui.row("asides"):
        sitting.opener(t("espinas.characters.type_card"), "describe", number)
        sitting.closer()


def describe(sitting: Sitting[Game], table: View) -> None:
    seat = table.seats[sitting.subject]
    parts = {"name": seat.character.title, "ability": seat.character.text, "sharing": seat.character.sharing}
    ui.heading(full_name(seat), "" if table.starter else t("espinas.characters.once"))
    with ui.form(sitting.key("describe")):
        for part, text in parts.items():
            ui.field(t(f"espinas.characters.{part}"), sitting.key(part), text)
        with ui.row():
            sitting.button(
                t("common.save"), "describe", partial(describe_character, seat=sitting.subject),
                lambda: {part: sitting.typed(part) for part in parts}, submit=True, primary=True,
            )  # fmt: skip
            sitting.closer(submit=True)
