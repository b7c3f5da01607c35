from random import Random

from engine.spirit.playout import random_move
from engine.spirit.state import apply, replay
from engine.spirit.view import view
from tests.engine.spirit.table import Table


def test_random_games_end_keep_the_invariants_and_replay_to_the_live_state():
    endings = set()
    for seed in range(300):
        rng = Random(seed)
        players = rng.randint(3, 6)
        table = Table(players, rng.randrange(players), journey="j", bonus=rng.randrange(2))
        live = table.game
        while move := random_move(live, rng):
            for fact in move(live):
                table.facts.append(fact)
                live = apply(live, fact)
            assert replay(table.facts) == live
            assert len(live.past) <= 3
            assert sum(each.refused for each in (*live.past, live.current)) <= 1
            assert live.spirit not in {each.medium for each in live.past}
            assert view(live).listening >= 0
        endings.add(live.revelation.fate if live.revelation else live.result)
    assert endings == {"beyond", "stays", "limbo", "abandoned"}
