"""Who is playing tonight, for the setup of both games."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import Any

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.games import lobby, log
from db.games.registry import GAME_TYPES
from engine.errors import VeladaError
from engine.seats import MOST
from engine.text import name_key

OFFERED = 8
TONIGHT = "seats"  # both setups share what is typed


def seats(key: str, last: Sequence[str] | None = None, scope: str | None = TONIGHT) -> list[str]:
    """The names in seating order, at first the last group's. With no `scope`, their form keeps them."""
    keys = [f"{key}-seat-{seat}" for seat in range(MOST)]
    if last is None:
        latest = last_game()
        last = latest.players if latest else ()
    ui.say(t("seating.lead"), "quiet")
    with ui.kept(scope) if scope else nullcontext(), st.container(key="seats"):
        names = [*last, *[""] * MOST]
        typed = [ui.field(t("seating.seat", n=seat + 1), keys[seat], names[seat]) for seat in range(MOST)]
    players = [name.strip() for name in typed if name.strip()]
    seated = {name_key(player) for player in players}
    absent = [name for name in lobby.known_players(ui.store()) if name_key(name) not in seated]
    if absent and len(players) < MOST:
        with st.expander(t("seating.regulars"), key="known-players", type="compact"), ui.row("regulars"):
            for number, name in enumerate(absent[:OFFERED]):
                ui.button(f"+ {name}", f"{key}-regular-{number}", on_click=_seat, args=(keys, name))
    return players


def last_game(kind: str | None = None) -> lobby.Heading | None:
    """The one whose Play again was tapped, since another table may have begun a later one."""
    own = lobby.find_heading(ui.store(), st.query_params.get("after", ""))
    return own if own and kind in (None, own.kind) else lobby.latest(ui.store(), kind)


def last_state(kind: str | None = None) -> Any:
    """That game's state, or None. The next one is probably set up like it."""
    if last := last_game(kind):
        with suppress(VeladaError):  # One damaged game must not stand in the way of the next.
            return log.load(ui.store(), GAME_TYPES[last.kind], last.id).state
    return None


def begun() -> None:
    ui.saved(TONIGHT)


def _seat(keys: Sequence[str], name: str) -> None:
    if free := [key for key in keys if not st.session_state[key].strip()]:
        st.session_state[free[0]] = name
