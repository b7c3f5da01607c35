"""What decks need to know of a card, whichever game it belongs to."""

from dataclasses import asdict
from typing import cast

from db.decks.spirit import own
from db.sqlite.tables import CardRow
from engine.errors import VeladaError
from engine.espinas import cards as espinas
from engine.espinas.cards import Card, Colour, Kind, Who, join_terms, split_terms
from engine.spirit.cards import Ghost, Question
from engine.text import TITLE, fold

AnyCard = Card | Ghost | Question
KINDS: dict[str, tuple[str, ...]] = {
    "espinas": ("access", "location", "event", "thorn", "character"),
    "spirit": (Ghost.kind, Question.kind),
}


def game_of(card: AnyCard) -> str:
    return next(game for game, kinds in KINDS.items() if card.kind in kinds)


def identity(card: AnyCard) -> str:
    """Equal for two typings of one card, and empty for a card that says too little to keep."""
    if isinstance(card, Card):
        return espinas.identity(card)
    name = fold(card.title if isinstance(card, Ghost) else card.text)
    return name and f"{card.kind}:{name}"


def texts(card: AnyCard) -> tuple[str, ...]:
    """All that is written on a card, its name first."""
    if isinstance(card, Card):
        return card.title, *card.key_terms, card.text, *card.secondary_terms, *card.also, card.sharing
    return (card.title, card.text, card.vision) if isinstance(card, Ghost) else (card.text,)


def label(card: AnyCard) -> str:
    """What to call a card in a message."""
    if isinstance(card, Card):
        return (card.title or join_terms(card.key_terms) or card.text)[:TITLE]
    return texts(card)[0][:TITLE]


def whole(card: AnyCard) -> AnyCard:
    """The card as a deck keeps it, or a refusal that says what it lacks."""
    card = espinas.tidy(card) if isinstance(card, Card) else own.tidy(card)
    if not identity(card):
        needs = {"event": "card_needs_terms", "question": "card_needs_text"}
        raise VeladaError(needs.get(card.kind, "card_needs_title"))
    if isinstance(card, Card) and (wording := espinas.stray_wording(card)):
        raise VeladaError("card_stray_wording", wording=wording)
    return card


def as_card(row: CardRow) -> AnyCard:
    if row.kind == Ghost.kind:
        return Ghost(row.given_id, row.title, row.text, row.vision, row.requirement, row.level)
    if row.kind == Question.kind:
        return Question(row.given_id, row.text)
    return Card(
        kind=cast(Kind, row.kind),
        colour=cast(Colour, row.colour),
        title=row.title,
        text=row.text,
        key_terms=split_terms(row.key_terms),
        secondary_terms=split_terms(row.secondary_terms),
        hands=row.hands,
        who=cast(Who, row.who),
        sharing=row.sharing,
        also=split_terms(row.also),
        effect=row.effect,
        sharing_effect=row.sharing_effect,
    )


def as_row(deck_id: str, card: AnyCard, learned_from: str | None = None) -> CardRow:
    parts = asdict(card) | {"kind": card.kind, "deck_id": deck_id, "learned_from": learned_from}
    if isinstance(card, Card):
        parts |= {part: join_terms(getattr(card, part)) for part in ("key_terms", "secondary_terms", "also")}
    else:
        parts["given_id"] = parts.pop("id")
    return CardRow.model_validate(parts)
