"""A dealt game, saved at the point where the Triangle is about to move."""

from db.games import log
from db.games.spirit import SPIRIT
from engine.spirit import dealing, ways
from tests.engine.spirit.table import Dealt


def answering(store, way, players=4):
    table = Dealt(players).play(ways.choose_way, way).ask().play(dealing.begin_answer)
    return log.start(store, SPIRIT, table.facts)
