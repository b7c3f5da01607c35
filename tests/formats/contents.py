"""All that a data folder holds, as the product reads it."""

import json
from dataclasses import asdict

from sqlmodel import select

from db.archive.plays import plays
from db.decks import library
from db.games import journeys, log, rulings
from db.games.registry import GAME_TYPES
from db.sqlite.tables import GameRow
from engine.text import LANGUAGES


def contents(store):
    with store.read() as session:
        played = session.exec(select(GameRow.id, GameRow.kind).where(GameRow.origin != "imported")).all()
    own = [deck for deck in library.all_decks(store) if not deck.starter]
    everything = {
        "plays": [asdict(play) for play in plays(store)],
        "games": {game: asdict(log.load(store, GAME_TYPES[kind], game)) for game, kind in played},
        "journeys": [asdict(journeys.load(store, heading.id)) for heading in journeys.listing(store)],
        "decks": {deck.name: [asdict(card) for card in library.any_cards(store, deck.id)] for deck in own},
        "rulings": {
            lang: [asdict(ruling) for ruling in rulings.remembered(store, lang)] for lang in LANGUAGES
        },
    }
    return json.loads(json.dumps(everything, default=str))
