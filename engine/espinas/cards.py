"""The cards of Espinas."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from engine.errors import VeladaError
from engine.text import LINE, NAME, NOTE, TITLE, clean, fold

Kind = Literal["access", "location", "event", "thorn", "character"]
Colour = Literal["", "grey", "black"]
Who = Literal["", "self", "left", "right", "chosen", "nobody"]

NIEVES, HECTOR = "Nieves", "Héctor"
MOST_HANDS = 5

# What the engine can play. These names are stored, and written in spreadsheets: never rename one.
EFFECTS: dict[Kind, tuple[str, ...]] = {
    "character": ("ward", "steal", "revive", "sacrifice", "take_turn", "boon"),
    "thorn": ("with_you", "both_sides", "drain", "strip", "again"),
}
SHARING_EFFECTS = ("anyone", "never", "to_save", "to_recall", "neighbours", "to_empty")


@dataclass(frozen=True)
class Card:
    kind: Kind
    colour: Colour = ""
    title: str = ""
    text: str = ""  # a Character's text is its ability
    key_terms: tuple[str, ...] = ()
    secondary_terms: tuple[str, ...] = ()
    hands: int | None = None  # None: nobody typed it
    who: Who = ""  # who narrates next, or whom a Thorn would kill
    sharing: str = ""
    also: tuple[str, ...] = ()  # other accepted wordings: "torch = flashlight", or another title
    effect: str = ""  # with none, the table applies the text
    sharing_effect: str = ""


def split_terms(text: str) -> tuple[str, ...]:
    return tuple(term.strip() for term in text.split(";") if term.strip())


def join_terms(terms: Iterable[str]) -> str:
    return "; ".join(terms)


def tidy(card: Card) -> Card:
    """The card within its limits. Any part may be empty, as on a card half typed during a game."""
    if card.hands is not None and card.hands not in range(MOST_HANDS + 1):
        raise VeladaError("hands_range", most=MOST_HANDS)
    for name, known in ((card.effect, EFFECTS.get(card.kind, ())), (card.sharing_effect, SHARING_EFFECTS)):
        if name and name not in known:
            raise VeladaError("not_one_of", value=name, options=", ".join(known))
    return replace(
        card,
        title=clean(card.title, NAME if card.kind == "character" else TITLE),
        text=clean(card.text, NOTE),
        key_terms=split_terms(clean(join_terms(card.key_terms), LINE)),
        secondary_terms=split_terms(clean(join_terms(card.secondary_terms), LINE)),
        sharing=clean(card.sharing, LINE),
        also=split_terms(clean(join_terms(card.also), NOTE)),
    )


def stray_wording(card: Card) -> str | None:
    """An "a = b" of which the card says neither side, so that it could never count."""
    terms = (*card.key_terms, *card.secondary_terms) if card.kind == "event" else (card.title,)
    said = [_spaced(term) for term in terms]
    for entry in card.also:
        if "=" in entry and not any(_spaced(side) in term for side in entry.split("=") for term in said):
            return entry
    return None


def _spaced(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", fold(text))))


def identity(card: Card) -> str:
    """Equal for two typings of one card, and empty for a card that says too little to keep."""
    if card.kind == "event":
        words = join_terms(sorted(fold(term) for term in card.key_terms))
    else:
        words = fold(card.title or (card.text if card.kind == "thorn" else ""))
    return f"{card.kind}:{words}" if words else ""


def is_named(card: Card, name: str) -> bool:
    return fold(card.title) == fold(name)
