"""Which face a Character has, at the table and in the picture."""

from engine.espinas.cards import Card
from engine.text import fold

KNOWN = ("nieves", "hector", "amparo", "bruno", "candela", "isaac")


def face(card: Card, seat: int) -> str:
    """Its name in static/night/faces/. Anyone else is a stranger, drawn so as to fit whoever plays them."""
    return fold(card.title) if fold(card.title) in KNOWN else f"stranger-{seat}"
