"""The picture on a card's front. It goes inside the page, since a request for it would name the card."""

import re
import tomllib
from functools import cache
from pathlib import Path

from markupsafe import Markup

from engine.espinas.cards import Card
from engine.text import fold

FOLDER = Path(__file__).parent / "cards"


def picture(card: Card) -> Markup:
    return _drawing(subject(card))


def is_drawn(card: Card) -> bool:
    return not subject(card).endswith("/unknown")


def subject(card: Card) -> str:
    """By the words of its title or key terms, so that a group's own Chapel has one too."""
    kind = "location" if card.kind == "access" else card.kind
    for text in (*card.key_terms, card.title):
        words = _spaced(text)
        if found := next((name for known, name in _index()[kind] if known in words), None):
            return f"{kind}/{found}"
    return f"{kind}/unknown"


def _spaced(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", fold(text))))


@cache
def _index() -> dict[str, list[tuple[str, str]]]:
    """The longest wording first: a Hole in the wall is not just any wall."""
    kinds = tomllib.loads((FOLDER / "index.toml").read_text(encoding="utf-8"))
    return {
        kind: sorted(
            ((_spaced(known), name) for name, wordings in drawn.items() for known in wordings),
            key=lambda entry: -len(entry[0]),
        )
        for kind, drawn in kinds.items()
    }


@cache
def _drawing(name: str) -> Markup:
    return Markup((FOLDER / f"{name}.svg").read_text(encoding="utf-8").strip())
