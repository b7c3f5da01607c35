"""Beginning a séance that is set up like an ended one."""

from random import Random

from db.games import spirit
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.spirit.rules import suggest_spirit
from engine.spirit.state import Game
from engine.spirit.ways import carried


def begin(store: Store, last: Game) -> str:
    if last.journey:  # A Journey is the owner's, and its next game has questions of its own.
        raise VeladaError("not_now")
    seat = suggest_spirit(last.players, spirit.times_as_spirit(store))
    deal = spirit.shuffled_like(store, last, Random())
    return spirit.start(store, last.players, seat, last.lang, deal=deal, way=carried(last, len(last.players)))
