"""Beginning a game that is set up like an ended one."""

from random import Random

from db.decks import library
from db.games import log
from db.games.dealing import recent_cards
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.setup import open_game
from engine.espinas.state import Game


def begin(store: Store, last: Game) -> str:
    dealt = last.deal is not None
    facts = open_game(
        last.players, Random(), last.mode, lang=last.lang, cards=library.cards(store, last.deck),
        deck=last.deck, dealt=dealt, starter=last.starter, table_deals=not dealt,
        recent=recent_cards(store, last.players) if dealt else (),
    )  # fmt: skip
    return log.start(store, ESPINAS, facts)
