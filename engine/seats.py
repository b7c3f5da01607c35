"""Who sits round the table, in both games."""

from collections.abc import Iterable

from engine.errors import VeladaError
from engine.text import NAME, clean_name, name_key, visible

FEWEST, MOST = 3, 6


def player_name(name: str) -> str:
    name = clean_name(name, NAME)
    if not name:
        raise VeladaError("empty_name")
    return name


def seat_players(names: Iterable[str]) -> tuple[str, ...]:
    """The players in seating order."""
    players = tuple(player_name(name) for name in names)
    if not FEWEST <= len(players) <= MOST:
        raise VeladaError("player_count", count=len(players))
    keys = [name_key(visible(player)) for player in players]
    for seat, key in enumerate(keys):
        if key in keys[:seat]:
            raise VeladaError("same_name", name=players[seat])
    return players


def check_seat(seat: int, count: int) -> int:
    if seat not in range(count):
        raise VeladaError("no_such_seat", seat=seat)
    return seat


def leftwards(seat: int, count: int) -> list[int]:
    """Every seat, from the one on this seat's left round to itself."""
    return [(seat + step) % count for step in range(1, count + 1)]
