"""The ring of Times and the seats, drawn from the public view."""

from markupsafe import Markup

from dashboard.shell.i18n import t
from engine.espinas.setup import BLACK_SCENES
from engine.espinas.view import SeatView, View

_TIME = Markup('<li class="{mark} {colour}" style="--turn:{turn}" aria-label="{time}, {said}">{time}</li>')
_SEAT = Markup(
    '<li class="{style}"><span class="who"><b>{name}</b> <span>{player}</span></span>'
    '<span class="ability">{state}</span>'
    '<span class="truces {held}" role="img" aria-label="{truces}">{count}</span></li>'
)


def board(table: View) -> Markup:
    seats = Markup().join(_seat(seat, number == table.turn) for number, seat in enumerate(table.seats))
    warning = (
        Markup('<p class="warning">{}</p>').format(t("espinas.board.past_the_box"))
        if table.past_the_box
        else ""
    )
    return Markup('<div class="board">{}<div><ul class="seats">{}</ul>{}</div></div>').format(
        _ring(table), seats, warning
    )


def full_name(seat: SeatView) -> str:
    return seat.player if seat.name == seat.player else f"{seat.name} ({seat.player})"


def _ring(table: View) -> Markup:
    count = len(table.marks)
    times = Markup().join(
        _TIME.format(
            mark=mark,
            colour="black" if position >= count - BLACK_SCENES else "grey",
            turn=round(position / count, 4),
            time=time,
            said=t(f"espinas.board.{mark}"),
        )
        for position, (time, mark) in enumerate(table.marks.items())
    )
    exploring = table.stage == "exploration"
    now = next((time for time, mark in table.marks.items() if mark == "now"), "")
    done = table.told + 1 if exploring else count - len(table.undrawn)
    centre = Markup('<p class="centre"><i>{}</i><b>{}</b><span>{}</span></p>').format(
        t("espinas.board.exploration" if exploring else "espinas.board.regression"),
        now,
        t("espinas.board.progress", done=done, count=count),
    )
    return Markup('<div class="ring"><ol>{}</ol>{}</div>').format(times, centre)


def _seat(seat: SeatView, has_turn: bool) -> Markup:
    state = "dead" if not seat.alive else "ability_used" if seat.ability_used else "ability_ready"
    return _SEAT.format(
        style=f"{state} turn" if has_turn else state,
        name=seat.name,
        player=f"({seat.player})" if seat.player != seat.name else "",
        state=t(f"espinas.board.{state}"),
        held="held" if seat.truces else "",
        truces=t("espinas.truces", n=seat.truces),
        count=seat.truces,
    )
