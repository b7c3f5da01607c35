"""The unofficial starter decks, one a language, for playing Espinas without the box."""

import csv
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import cast

from engine.espinas.cards import Card, Colour, Kind, Who, split_terms
from engine.text import language

THEMES = ("children", "gore", "animals", "insects")  # Saved games hold these names.


def starter_deck(lang: str, without: Collection[str] = ()) -> tuple[Card, ...]:
    """Its cards, except those that have one of these themes."""
    return tuple(card for card, themes in _read(lang) if themes.isdisjoint(without))


@cache
def _read(lang: str) -> list[tuple[Card, set[str]]]:
    # These files are ours and clean, so a new game need not wait for the forgiving reader to load.
    with files(__name__).joinpath(f"{language(lang)}.csv").open(encoding="utf-8") as file:
        return [(_card(row), set(split_terms(row["themes"]))) for row in csv.DictReader(file)]


def _card(row: dict[str, str]) -> Card:
    return Card(
        kind=cast(Kind, row["kind"]),
        colour=cast(Colour, row["colour"]),
        title=row["title"],
        text=row["text"],
        key_terms=split_terms(row["key_terms"]),
        secondary_terms=split_terms(row["secondary_terms"]),
        hands=int(row["hands"]) if row["hands"] else None,
        who=cast(Who, row["who"]),
        sharing=row["sharing"],
        also=split_terms(row["also"]),
        effect=row["effect"],
        sharing_effect=row["sharing_effect"],
    )
