"""The group's decks, and the built-in ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from uuid import uuid4

from sqlmodel import Session, col, delete, select

from db.decks import spirit
from db.decks.cards import AnyCard, as_card, as_row, identity
from db.decks.starter import starter_deck
from db.formats import languages
from db.sqlite.store import Store
from db.sqlite.tables import CardRow, DeckRow
from engine.errors import VeladaError
from engine.espinas.cards import HECTOR, NIEVES, Card
from engine.text import LANGUAGES, name_key

MOST_CARDS = 2000


@dataclass(frozen=True)
class Deck:
    id: str
    name: str
    lang: str
    starter: bool = False
    game: str = "espinas"


STARTERS = {f"starter-{lang}": Deck(f"starter-{lang}", f"starter-{lang}", lang, True) for lang in LANGUAGES}
BUILT_IN = STARTERS | {name: Deck(name, name, lang, True, "spirit") for name, lang in spirit.NAMES.items()}


def decks(store: Store, game: str = "espinas") -> list[Deck]:
    return [deck for deck in all_decks(store) if deck.game == game]


def all_decks(store: Store) -> list[Deck]:
    """The group's own decks by name, then the built-in ones."""
    with store.read() as session:
        own = session.exec(select(DeckRow).order_by(col(DeckRow.name_key)))
        return [*map(as_deck, own), *BUILT_IN.values()]


def named(store: Store, name: str) -> Deck | None:
    return next((deck for deck in all_decks(store) if name_key(deck.name) == name_key(name)), None)


def cards(store: Store, deck_id: str) -> tuple[Card, ...]:
    """The cards of an Espinas deck."""
    return tuple(card for card in any_cards(store, deck_id) if isinstance(card, Card))


def any_cards(store: Store, deck_id: str) -> tuple[AnyCard, ...]:
    """The cards of a deck of either game. One that does not exist, or no longer does, has none."""
    if deck_id in STARTERS:
        return starter_deck(STARTERS[deck_id].lang)
    if deck_id in spirit.NAMES:
        return spirit.cards(spirit.NAMES[deck_id])
    with store.read() as session:
        return tuple(as_card(row) for row in card_rows(session, deck_id))


def own_deck(session: Session, deck_id: str, lang: str) -> str:
    """The deck that a game's typed cards join: the one it named, else the group's first in its language."""
    if deck_id in STARTERS:
        raise VeladaError("starter_is_fixed")
    if (named := session.get(DeckRow, deck_id)) and named.lang == lang:
        return deck_id
    for number in count(1):  # a deck of that name may have been given another language, or be Spirit's
        name = languages.entry(lang, "first_deck") + f" {number}" * (number > 1)
        row = session.exec(select(DeckRow).where(DeckRow.name_key == name_key(name))).first()
        if row is None or (row.lang, row.game) == (lang, "espinas"):
            break
    if row is None:
        row = DeckRow(id=str(uuid4()), name=name, name_key=name_key(name), lang=lang)
        session.add(row)
        session.flush()
    return row.id


def learn(session: Session, deck_id: str, lang: str, typed: Iterable[Card], game_id: str) -> None:
    """Add the cards of an ended game that the deck does not have."""
    new = {identity(card): card for card in typed if identity(card)}
    if not new:
        return
    deck_id = own_deck(session, deck_id, lang)
    known = {identity(as_card(row)) for row in card_rows(session, deck_id)}
    rows = [as_row(deck_id, card, game_id) for name, card in new.items() if name not in known]
    session.add_all(rows[: max(0, MOST_CARDS - len(known))])  # a full deck must not stop a game from ending


def unlearn(session: Session, game_id: str) -> None:
    session.exec(delete(CardRow).where(col(CardRow.learned_from) == game_id))


def remember_characters(session: Session, deck_id: str, lang: str, characters: Iterable[Card]) -> None:
    for card in characters:
        if not card.title or (card.title in (NIEVES, HECTOR) and not (card.text or card.sharing)):
            continue
        deck_id = own_deck(session, deck_id, lang)
        known = {identity(as_card(row)): row for row in card_rows(session, deck_id)}
        if row := known.get(identity(card)):
            row.text, row.sharing = card.text or row.text, card.sharing or row.sharing
        elif len(known) < MOST_CARDS:
            session.add(as_row(deck_id, card))


def card_rows(session: Session, deck_id: str) -> list[CardRow]:
    return list(session.exec(select(CardRow).where(CardRow.deck_id == deck_id).order_by(col(CardRow.id))))


def as_deck(row: DeckRow) -> Deck:
    return Deck(row.id, row.name, row.lang, game=row.game)
