"""A face and a few words for each Character. They are Velada's own, whatever the cards are."""

from dataclasses import dataclass

from engine.espinas.view import View
from engine.text import fold

KNOWN = ("nieves", "hector", "amparo", "bruno", "candela", "isaac")


@dataclass(frozen=True)
class Part:
    face: str  # in static/night/faces/
    words: str  # under `night.cast` in the catalogues


def part(view: View, seat: int) -> Part:
    """Anyone else is a stranger, drawn and written so as to fit whoever plays them."""
    card, stranger = view.seats[seat].character, f"stranger-{seat}"
    name = fold(card.title)
    if name not in KNOWN:
        return Part(stranger, stranger)
    # A group's own card tells its own past, which ours might contradict.
    return Part(name, name if view.starter or not card.text else stranger)
