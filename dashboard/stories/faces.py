"""Which face a Character has, on the play screen and in the picture."""

from engine.espinas.cards import Card
from engine.text import fold

KNOWN = ("nieves", "hector", "amparo", "bruno", "candela", "isaac")


def face(card: Card, starter: bool) -> str:
    """Its name in static/night/faces/. Only the starter deck has faces: the box's cards have their own."""
    return fold(card.title) if starter and fold(card.title) in KNOWN else ""
