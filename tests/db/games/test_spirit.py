from dataclasses import is_dataclass
from functools import partial
from itertools import chain
from random import Random
from typing import get_args

import pytest
from sqlmodel import select

from db.games import log, spirit
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from db.sqlite.tables import ResultRow
from engine.errors import VeladaError
from engine.spirit import dealing, rules, ways
from engine.spirit.facts import Fact
from engine.spirit.playout import random_move
from tests.db.seances import begin, play, seance, undo
from tests.engine.spirit.table import NAMES, deal


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def results(store):
    with store.read() as session:
        return session.exec(select(ResultRow)).all()


@pytest.mark.slow
def test_every_move_is_stored_undoes_in_one_step_and_redoes(store):
    stored = {"Opened", "LevelDrawn", "LevelPutBack", "RumourStarted"}  # a Journey's have their own tests
    scripted = [
        partial(rules.medium_leaves, medium=1, played=0),
        rules.abandon,
        partial(rules.remark, notes="Too dark"),
        partial(rules.log_seance, entries=[], title="The cold room", account="Nobody breathed."),
    ]
    redrawn = [
        partial(dealing.redraw_ghost, rng=Random(0)),
        partial(ways.choose_way, way="tablet"),
    ]
    for seed in range(12):
        rng = Random(seed)
        game = (
            spirit.start(store, NAMES[:3], 0, deal=spirit.shuffled("en", rng, harder=True))
            if seed == 1
            else begin(store)
        )
        saved = log.load(store, SPIRIT, game)
        moves = iter(lambda: random_move(saved.state, rng), None)  # noqa: B023 (it must see each new state)
        for move in {0: scripted, 1: chain(redrawn, moves)}.get(seed, moves):
            facts = move(saved.state)
            assert SPIRIT.decode(SPIRIT.encode(facts)) == facts
            stored |= {type(fact).__name__ for fact in facts}
            after = log.play(store, SPIRIT, game, saved.step, move)
            assert undo(store, game).state == saved.state
            saved = log.redo(store, SPIRIT, game, after.step + 1)
            assert saved.state == after.state
    assert stored == {fact.__name__ for fact in get_args(Fact) if is_dataclass(fact)}


@pytest.mark.parametrize(
    ("way", "players", "dealt", "carried"),
    [
        ("phones", 6, True, "paper"),
        ("tablet", 4, True, "tablet"),
        ("tablet", 5, True, "paper"),
        ("phones", 4, False, "paper"),
    ],
)
def test_the_next_dealt_game_keeps_only_a_tablet_that_need_not_rehearse_again(
    store, way, players, dealt, carried
):
    last = spirit.start(store, NAMES[:4], 0, deal=deal(), way=way)
    way = ways.carried(log.load(store, SPIRIT, last).state, players)
    game = spirit.start(store, NAMES[:players], 0, deal=deal() if dealt else None, way=way)
    assert log.load(store, SPIRIT, game).state.way == carried


def test_a_stale_tap_changes_nothing(store):
    game = begin(store)
    log.play(store, SPIRIT, game, 1, rules.end_exchange)
    with pytest.raises(VeladaError, match="stale"):
        log.play(store, SPIRIT, game, 1, rules.end_exchange)
    assert len(log.load(Store(store.folder), SPIRIT, game).state.past) == 1


def test_a_result_is_stored_only_while_the_game_is_ended(store):
    game = seance(store, level=2, ghost="The bride", seat=2)
    (row,) = results(store)
    assert (row.result, row.spirit, row.fulfilled, row.forgotten) == ("won", 2, 6, 3)
    assert (row.listening, row.level, row.right_card, row.fate, row.ghost) == (3, 2, True, "", "The bride")
    undo(store, game)
    assert results(store) == []


def test_abandoned_games_do_not_count_as_a_turn_at_being_the_spirit(store):
    for seat in (0, 0, 2):
        seance(store, seat=seat)
    play(store, begin(store, seat=1), rules.abandon)
    assert spirit.times_as_spirit(store) == {"ana": 2, "chloé": 1}
