"""The unofficial starter decks, one a language, for playing Espinas without the box."""

import csv
from functools import cache
from importlib.resources import files
from typing import cast

from engine.espinas.cards import Card, Colour, Kind, Who, split_terms
from engine.text import language


@cache
def starter_deck(lang: str) -> tuple[Card, ...]:
    # These files are ours and clean, so a new game need not wait for the forgiving reader to load.
    with files(__name__).joinpath(f"{language(lang)}.csv").open(encoding="utf-8") as file:
        return tuple(_card(row) for row in csv.DictReader(file))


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
