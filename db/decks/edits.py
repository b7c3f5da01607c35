"""Changing the group's decks. A game keeps its own copy of its cards, so none of this reaches one."""

from collections.abc import Sequence
from uuid import uuid4

from sqlmodel import Session, col, delete, select

from db.decks import spirit
from db.decks.cards import AnyCard, as_card, as_row, game_of, identity, label, whole
from db.decks.deck_sheet import DeckFile
from db.decks.library import MOST_CARDS, STARTERS, Deck, as_deck, card_rows
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import CardRow, DeckRow
from engine.errors import VeladaError
from engine.text import TITLE, clean_name, language, name_key


def create(store: Store, name: str, lang: str, cards: Sequence[AnyCard] = (), game: str = "espinas") -> Deck:
    """A deck belongs to its cards' game. `game` decides for an empty one."""
    with store.write() as session:
        row = DeckRow(
            id=str(uuid4()), name="", name_key="", lang="", game=game_of(cards[0]) if cards else game
        )
        deck = _describe(session, row, name, lang)
        _put(session, deck.id, cards)
        return deck


def describe(store: Store, deck_id: str, name: str, lang: str) -> Deck:
    with store.write() as session:
        return _describe(session, _own(session, deck_id), name, lang)


def remove(store: Store, deck_id: str) -> None:
    backup.automatic(store.folder, "deck")
    with store.write() as session:
        session.delete(_own(session, deck_id))


def take_in(store: Store, deck_id: str, file: DeckFile, *, replace: bool = False) -> Deck:
    """Put a file's cards in a deck, in place of all its cards or only of those that the file also has."""
    with store.read() as session:
        lang = _own(session, deck_id, file.cards).lang
    if not (replace or file.is_in(lang)):
        key = "deck_seems_other_language" if file.guessed else "deck_other_language"
        raise VeladaError(key, file=file.lang, deck=lang)
    backup.automatic(store.folder, "deck")
    with store.write() as session:
        row = _own(session, deck_id)
        if replace:
            session.exec(delete(CardRow).where(col(CardRow.deck_id) == deck_id))
            row.lang = row.lang if file.is_in(row.lang) else file.lang
        _put(session, deck_id, file.over(map(as_card, card_rows(session, deck_id))))
        return as_deck(row)


def save_card(store: Store, deck_id: str, card: AnyCard, old: AnyCard | None = None) -> None:
    """Add a card, or change `old`. If another screen has changed `old` since, this is refused."""
    card = whole(card)
    with store.write() as session:
        rows = card_rows(session, _own(session, deck_id, [card]).id)
        edited = _holding(rows, old) if old else None
        others = [row for row in rows if row is not edited]
        if any(identity(as_card(row)) == identity(card) for row in others):
            raise VeladaError("card_twice", name=label(card))
        if not edited:
            _check_size(len(rows) + 1)
        _write(session, deck_id, card, edited)


def remove_card(store: Store, deck_id: str, card: AnyCard) -> None:
    with store.write() as session:
        session.delete(_holding(card_rows(session, _own(session, deck_id).id), card))


def _own(session: Session, deck_id: str, given: Sequence[AnyCard] = ()) -> DeckRow:
    """A deck that may be changed, and may take the cards given."""
    if deck_id in spirit.NAMES:
        raise VeladaError("deck_name_is_spirit", name=deck_id)
    if deck_id in STARTERS:
        raise VeladaError("starter_is_fixed")
    row = session.get(DeckRow, deck_id)
    if row is None:
        raise VeladaError("no_such_deck")
    if any(game_of(card) != row.game for card in given):
        raise VeladaError("deck_other_game", name=row.name)
    return row


def _describe(session: Session, row: DeckRow, name: str, lang: str) -> Deck:
    name = clean_name(name, TITLE)
    if not name:
        raise VeladaError("empty_name")
    if name_key(name) in spirit.NAMES and name_key(name) != row.name_key:
        raise VeladaError("deck_name_is_spirit", name=name)
    namesakes = select(DeckRow).where(DeckRow.name_key == name_key(name), DeckRow.id != row.id)
    if name_key(name) in STARTERS or session.exec(namesakes).first():
        raise VeladaError("deck_name_taken", name=name)
    row.name, row.name_key, row.lang = name, name_key(name), language(lang)
    session.add(row)
    session.flush()
    return as_deck(row)


def _put(session: Session, deck_id: str, cards: Sequence[AnyCard]) -> None:
    known = {identity(as_card(row)): row for row in card_rows(session, deck_id)}
    given = {identity(card): card for card in map(whole, cards)}
    _check_size(len(known.keys() | given.keys()))
    for name, card in given.items():
        _write(session, deck_id, card, known.get(name))


def _write(session: Session, deck_id: str, card: AnyCard, over: CardRow | None) -> None:
    """A card written here is the group's own work: undoing the game it came from no longer removes it."""
    row = as_row(deck_id, card)
    session.add(over.sqlmodel_update(row.model_dump(exclude={"id"})) if over else row)


def _holding(rows: Sequence[CardRow], card: AnyCard) -> CardRow:
    for row in rows:
        if as_card(row) == card:
            return row
    raise VeladaError("card_changed")


def _check_size(count: int) -> None:
    if count > MOST_CARDS:
        raise VeladaError("deck_too_big", limit=MOST_CARDS)
