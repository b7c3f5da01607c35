import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta, timezone
from functools import partial
from random import Random

import pytest

from db.archive.plays import plays
from db.decks import library
from db.decks.starter import starter_deck
from db.games import lobby, log
from db.games.doctor import examine
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas import ending
from engine.espinas.exploration import tell_scene
from engine.espinas.playout import random_move
from engine.espinas.setup import describe_character
from tests.db.steps import last_step
from tests.engine.espinas.night import DOLL, WINDOW, opening, refused

TELL = partial(tell_scene, narrator=0, location=WINDOW, event=DOLL)


@pytest.fixture
def game(store):
    return log.start(store, ESPINAS, opening())


def own_cards(store):
    return [
        card for deck in library.decks(store) if not deck.starter for card in library.cards(store, deck.id)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_every_move_undoes_and_redoes_in_exactly_one_step(store, game, seed):
    rng, saved = Random(seed), log.load(store, ESPINAS, game)
    while move := random_move(saved.state, rng, starter_deck("en"), memory=0.7):
        played = log.play(store, ESPINAS, game, saved.step, move)
        undone = log.undo(store, ESPINAS, game, played.step)
        assert (undone.state, undone.redo) == (saved.state, ESPINAS.move_id(move))
        assert plays(store) == []
        saved = log.redo(store, ESPINAS, game, undone.step)
        assert (saved.state, saved.step) == (played.state, played.step + 2)
    assert [play.result for play in plays(store)] == [saved.state.result]
    assert log.load(Store(store.folder), ESPINAS, game) == saved
    assert examine(store) == (1, [])


def test_undo_and_redo_name_the_author_of_their_move_whoever_rewinds(store, game):
    def take(decide, author=None):
        saved = log.take(store, ESPINAS, game, decide, author)
        assert log.load(Store(store.folder), ESPINAS, game) == saved
        return saved.undo_author, saved.redo_author

    tell = partial(log.played, ESPINAS, move=TELL)
    undo, redo = (partial(log.rewound, direction=direction) for direction in (log.UNDO, log.REDO))
    assert [take(tell, 0), take(tell, 2), take(tell)] == [(0, None), (2, None), (None, None)]
    assert [take(undo), take(undo, 1), take(undo)] == [(2, None), (0, 2), (None, 0)]
    assert [take(redo, 1), take(tell, 1)] == [(0, 2), (1, None)]


def test_the_opening_cannot_be_undone_and_a_new_move_forgets_what_was_undone(store, game):
    with refused("nothing_to_undo"):
        log.undo(store, ESPINAS, game, 1)
    log.play(store, ESPINAS, game, 1, TELL)
    log.undo(store, ESPINAS, game, 2)
    log.play(store, ESPINAS, game, 3, TELL)
    with refused("nothing_to_redo"):
        log.redo(store, ESPINAS, game, 4)


def test_of_many_taps_on_one_step_exactly_one_acts(store, game):
    def tap(_):
        try:
            return log.play(store, ESPINAS, game, 1, TELL).step
        except VeladaError as error:
            return error.key

    with ThreadPoolExecutor(6) as taps:
        assert sorted(taps.map(tap, range(6)), key=str) == [2, *["stale"] * 5]
    assert len(log.load(store, ESPINAS, game).state.scenes) == 1


def test_a_refused_move_leaves_no_step(store, game):
    with refused("nieves_first"):
        log.play(store, ESPINAS, game, 1, partial(tell_scene, narrator=2))
    assert last_step(store, game) == 1


KILLED_WHILE_PLAYING = """
import sys
from functools import partial
from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas.adjustments import adjust_truces
from tests.db.steps import last_step
store, game = Store(), sys.argv[1]
step = last_step(store, game)
for _ in range(2000):
    step = log.play(store, ESPINAS, game, step, partial(adjust_truces, seat=0, change=1)).step
    print(step, flush=True)
"""


@pytest.mark.slow
def test_a_kill_at_any_moment_keeps_every_step_that_was_shown(store, game):
    for wait in (1, 4, 9):
        with subprocess.Popen(
            [sys.executable, "-c", KILLED_WHILE_PLAYING, game], stdout=subprocess.PIPE
        ) as table:
            shown = [int(table.stdout.readline()) for _ in range(wait)]
            table.kill()
            shown += map(int, table.stdout.read().split())
        saved = log.load(Store(), ESPINAS, game)
        assert saved.step in (shown[-1], shown[-1] + 1)
        assert saved.state.seats[0].truces == saved.step - 1


def test_a_game_at_22_in_utc_minus_3_has_that_days_date(store):
    evening = datetime(2026, 3, 14, 22, tzinfo=timezone(timedelta(hours=-3)))
    game = log.start(store, ESPINAS, opening(), now=evening)
    log.play(store, ESPINAS, game, 1, ending.abandon)
    assert plays(store)[0].date == date(2026, 3, 14)


def test_deleting_a_game_removes_it_whole_after_a_backup(store, game):
    log.play(store, ESPINAS, game, 1, ending.abandon)
    log.delete(store, game)
    assert (plays(store), lobby.known_players(store), examine(store)) == ([], [], (0, []))
    assert any("deletion" in file.name for file in (store.folder / "backups").iterdir())


def test_typed_cards_join_the_deck_at_the_ending_and_leave_it_if_the_game_reopens(store, game):
    log.play(store, ESPINAS, game, 1, TELL)
    assert own_cards(store) == []
    log.play(store, ESPINAS, game, 2, ending.abandon)
    assert [(card.kind, card.title, card.hands) for card in own_cards(store)] == [
        ("access", "Window", None),
        ("event", "", 1),
    ]
    log.undo(store, ESPINAS, game, 3)
    assert own_cards(store) == []


def test_a_character_is_typed_once_and_remembered(store, game):
    log.play(
        store,
        ESPINAS,
        game,
        1,
        partial(describe_character, seat=2, name="Olga", ability="Sees", sharing="Left"),
    )
    assert [(card.title, card.text, card.sharing) for card in own_cards(store)] == [("Olga", "Sees", "Left")]
