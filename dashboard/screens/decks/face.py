"""A card as the Decks page draws it."""

import re

from markupsafe import Markup, escape

from dashboard.i18n import t
from engine.espinas.cards import Card


def face(card: Card) -> Markup:
    back = [t(f"decks.kind.{card.kind}"), *([t(f"decks.colour.{card.colour}")] if card.colour else [])]
    parts = [Markup("<header>{}{}</header>").format(" · ".join(back), _hands(card.hands))]
    if card.title:
        parts.append(Markup("<h3>{}</h3>").format(card.title))
    if card.text or card.key_terms:
        parts.append(Markup("<p>{}</p>").format(_marked(card)))
    if card.who:
        label = t("decks.card.victim" if card.kind == "thorn" else "decks.card.next")
        parts.append(Markup("<footer><b>{}</b> {}</footer>").format(label, t(f"decks.who.{card.who}")))
    if card.sharing:
        parts.append(Markup("<footer>{}</footer>").format(card.sharing))
    return Markup('<article class="deck-face {} {}">{}</article>').format(
        card.kind, card.colour, Markup().join(parts)
    )


def _hands(count: int | None) -> Markup:
    if not count:
        return Markup()
    icons = Markup("<i></i>") * count
    return Markup('<span role="img" aria-label="{} {}">{}</span>').format(t("decks.card.hands"), count, icons)


def _marked(card: Card) -> Markup:
    """The text with its terms marked, then any term that the text does not hold word for word."""
    terms = dict.fromkeys(card.secondary_terms, "secondary") | dict.fromkeys(card.key_terms, "key")
    mark = Markup('<mark class="{}">{}</mark>')
    spans: dict[tuple[int, int], str] = {}
    loose = []
    for term in sorted(terms, key=len, reverse=True):
        found = re.finditer(rf"(?<!\w){re.escape(term)}(?!\w)", card.text, re.IGNORECASE)
        free = (m.span() for m in found if all(m.end() <= start or end <= m.start() for start, end in spans))
        if span := next(free, None):
            spans[span] = terms[term]
        else:
            loose.append(term)
    text, at = Markup(), 0
    for start, end in sorted(spans):
        text += escape(card.text[at:start]) + mark.format(spans[start, end], card.text[start:end])
        at = end
    loose.sort(key=(*card.key_terms, *card.secondary_terms).index)
    rest = Markup(" · ").join(mark.format(terms[term], term) for term in loose)
    return Markup("\n").join(filter(None, (text + card.text[at:], rest)))
