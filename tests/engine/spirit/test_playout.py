from collections import Counter
from random import Random

import pytest

from db.games.spirit import SPIRIT
from engine.actions import allowed, chosen
from engine.errors import VeladaError
from engine.spirit import facts as f
from engine.spirit.actions import actions
from engine.spirit.state import after, replay
from engine.spirit.view import view
from tests.engine.spirit.table import Table, playout


@pytest.mark.slow
def test_random_games_end_and_agree_with_a_count_of_their_stored_facts():
    endings = set()
    for seed in range(300):
        for live, facts in playout(seed, dealt=False):
            kinds = Counter(type(fact) for fact in facts)
            assert len(live.past) == kinds[f.ExchangeEnded] <= 3
            assert live.refused == kinds[f.QuestionRefused] <= 1
            assert live.spirit not in {each.medium for each in live.past}
            piles = [fact.piles for fact in facts if isinstance(fact, f.ExchangeEnded) and fact.piles]
            balance = sum(each.fulfilled - each.forgotten for each in piles)
            assert view(live).listening == max(0, balance + facts[0].bonus)
        assert replay(SPIRIT.decode(SPIRIT.encode(facts))) == live
        if verdict := live.revelation:
            met = verdict.right_card + (verdict.listening >= verdict.level)
            assert (verdict.fate, live.result == "won") == (("limbo", "stays", "beyond")[met], met == 2)
        endings.add(live.revelation.fate if live.revelation else live.result)
    assert endings == {"beyond", "stays", "limbo", "abandoned"}


@pytest.mark.slow
def test_every_listed_action_succeeds_with_each_of_its_usual_answers():
    done = set()
    for game, _ in (state for seed in range(20) for state in playout(seed, dealt=False)):
        for action in allowed(actions(game)):
            typed = {"log_seance": {"entries": ()}, "remark": {"notes": "Cold"}}.get(action.name, {})
            for answers in action.answers():
                assert after(game, action.move(Random(), **answers, **typed)(game)).players == game.players
            done.add(action.name)
    assert len(done) == 16


def test_only_the_spirit_gives_the_floor_and_a_spent_refusal_says_why():
    table = Table(spirit=1)
    assert [{action.name for action in actions(table.game, seat)} for seat in (0, 1)] == [
        {"decide", "jot"},
        {"end_exchange", "give_floor", "refuse_question", "jot"},
    ]
    game = after(table.game, [f.QuestionRefused()])
    with pytest.raises(VeladaError, match="spirit_one_refusal"):
        chosen(actions(game), "refuse_question")
