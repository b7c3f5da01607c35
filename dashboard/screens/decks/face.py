"""A card as it looks on the table, with the small print that only the Decks page shows."""

from markupsafe import Markup

from dashboard.play.templates import macro
from dashboard.screens.decks import spirit_cards
from dashboard.shell.i18n import t
from db.decks.cards import AnyCard
from engine.espinas.cards import Card, join_terms


def face(card: AnyCard) -> Markup:
    if not isinstance(card, Card):
        return spirit_cards.face(card)
    parts = [macro("espinas/cards.html", "face")(card)]
    if card.colour:
        parts.append(Markup('<p class="back">{}</p>').format(t(f"decks.colour.{card.colour}")))
    if card.also:
        parts.append(
            Markup("<footer><b>{}</b> {}</footer>").format(t("decks.card.also"), join_terms(card.also))
        )
    if card.who:
        label = t("decks.card.victim" if card.kind == "thorn" else "decks.card.next")
        parts.append(Markup("<footer><b>{}</b> {}</footer>").format(label, t(f"decks.who.{card.who}")))
    if card.sharing:
        parts.append(Markup("<footer>{}</footer>").format(card.sharing))
    for effect in filter(None, (card.effect, card.sharing_effect)):
        plays = t("decks.card.plays"), t(f"espinas.effect.{effect}")
        parts.append(Markup("<footer><b>{}</b> {}</footer>").format(*plays))
    return Markup('<div class="deck-face {} {}">{}</div>').format(
        card.kind, card.colour, Markup().join(parts)
    )
