"""Where a card's terms stand in its text."""

import re

from engine.espinas.cards import Card


def terms_in(text: str, card: Card) -> list[tuple[str, str]]:
    """The text in parts, each marked `key`, `secondary` or not at all."""
    marks = {term.lower(): "secondary" for term in card.secondary_terms}
    marks |= {term.lower(): "key" for term in card.key_terms}
    if not marks:
        return [(text, "")]
    terms = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    parts = re.split(rf"((?<!\w)(?:{terms}))", text, flags=re.IGNORECASE)
    return [(part, marks.get(part.lower(), "key") if at % 2 else "") for at, part in enumerate(parts)]
