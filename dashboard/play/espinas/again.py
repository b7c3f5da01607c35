"""Beginning a game that is set up like an ended one."""

from random import Random

from db.decks import library
from db.decks.starter import starter_deck
from db.games import log
from db.games.dealing import recent_cards
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.setup import open_game
from engine.espinas.state import Game


def begin(store: Store, last: Game) -> str:
    dealt, left_out = last.deal is not None, last.deal.left_out if last.deal else ()
    cards = starter_deck(last.lang, left_out) if last.starter else library.cards(store, last.deck)
    facts = open_game(
        last.players, Random(), last.mode, lang=last.lang, cards=cards,
        deck=last.deck, dealt=dealt, starter=last.starter, table_deals=not dealt,
        recent=recent_cards(store, last.players) if dealt else (), left_out=left_out,
    )  # fmt: skip
    return log.start(store, ESPINAS, facts)
