"""A face and a few words for each Character. They are Velada's own, whatever the cards are."""

from dataclasses import dataclass

from dashboard.stories.faces import face
from engine.espinas.view import View


@dataclass(frozen=True)
class Part:
    face: str  # in static/night/faces/
    words: str  # under `night.cast` in the catalogues


def part(view: View, seat: int) -> Part:
    """Anyone else is a stranger, drawn and written so as to fit whoever plays them."""
    card, stranger = view.seats[seat].character, f"stranger-{seat}"
    name = face(card, seat)
    # A group's own card tells its own past, which ours might contradict.
    return Part(name, name if view.starter or not card.text else stranger)
