"""Beginning a game of Espinas, whose deal avoids the cards that its group has had before."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from random import Random

from sqlmodel import col, select

from db.decks import library
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from db.games.results import table_key
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, SeatRow, StepRow
from engine.errors import VeladaError
from engine.espinas.cards import Card
from engine.espinas.facts import Mode
from engine.espinas.setup import open_game, seen
from engine.espinas.state import Game
from engine.text import name_key

GAMES = 60  # over a year of weekly nights. Each is read when a game begins.


def cards_of(store: Store, deck: library.Deck, left_out: Sequence[str]) -> tuple[Card, ...]:
    """Only a starter deck has themes to leave out."""
    return starter_deck(deck.lang, left_out) if deck.starter else library.cards(store, deck.id)


def begin(
    store: Store,
    players: Sequence[str],
    mode: Mode,
    deck: library.Deck,
    *,
    dealt: bool,
    left_out: Sequence[str],
    table_deals: bool,
    characters: Sequence[Card] | None = None,
    now: datetime | None = None,
) -> str:
    facts = open_game(
        players, Random(), mode, characters=characters, lang=deck.lang, cards=cards_of(store, deck, left_out),
        deck=deck.id, dealt=dealt, starter=deck.starter, table_deals=table_deals,
        recent=recent_cards(store, players) if dealt else (), left_out=left_out,
    )  # fmt: skip
    return log.start(store, ESPINAS, facts, now=now)


def begin_like(store: Store, last: Game) -> str:
    """A game that is set up like that one."""
    deck, dealt = library.Deck(last.deck, "", last.lang, last.starter), last.deal is not None
    left_out = last.deal.left_out if last.deal else ()
    return begin(store, last.players, last.mode, deck, dealt=dealt, left_out=left_out, table_deals=not dealt)


def recent_cards(store: Store, players: Sequence[str]) -> list[set[str]]:
    """Those of this group's last games, then of the last in which any of them sat."""
    games = select(GameRow.id).where(GameRow.kind == ESPINAS.name, GameRow.origin != "imported")
    games = games.order_by(col(GameRow.number).desc()).limit(GAMES)
    sat = select(SeatRow.game_id).where(col(SeatRow.name_key).in_([name_key(name) for name in players]))
    with store.read() as session:
        own = session.exec(games.where(GameRow.table_key == table_key(players))).all()
        shared = session.exec(games.where(col(GameRow.id).in_(sat))).all()
    recent = []
    for game in dict.fromkeys([*own, *shared]):
        with suppress(VeladaError):  # one damaged game must not stand in the way of the next
            recent.append(seen(log.load(store, ESPINAS, game).state))
    return recent


def last_dealt(store: Store) -> Game | None:
    """The last game that Velada dealt, however many were played with the box since."""
    games = select(GameRow.id).join(StepRow).where(GameRow.kind == ESPINAS.name, GameRow.origin == "played")
    dealt = games.where(StepRow.number == 1, col(StepRow.facts).contains('"deal":{'))
    with store.read() as session:
        game = session.exec(dealt.order_by(col(GameRow.number).desc()).limit(1)).first()
    with suppress(VeladaError):
        return log.load(store, ESPINAS, game).state if game else None
    return None
