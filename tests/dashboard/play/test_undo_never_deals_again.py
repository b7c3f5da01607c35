"""After Undo the same Time, Ghost or six Ghosts come up, on a screen and in a notebook."""

from functools import partial
from random import Random

import pytest

from dashboard.api import Archive, Espinas, Spirit
from dashboard.play.games import GAME_UIS
from db.games import log, spirit
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas import regression
from engine.spirit import playout
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept, play
from tests.engine.espinas.night import PLAYERS


def tap(store, kind, game, seed, /, **request):
    """Each tap comes from a new screen with other luck, as after a restart."""
    screen = Paper(store, kind.name, game)
    screen.session._rng.seed(seed)
    before = log.load(store, kind, game).step
    screen.send({}, **request)
    saved = log.load(store, kind, game)
    assert saved.step == before + 1, screen.text
    return saved.state


def test_these_tests_cover_every_move_that_chance_decides():
    moves = {move.id for ui in GAME_UIS.values() for move in ui.game_type.moves if move.chance}
    assert moves == {"draw_time", "redraw_ghost", "lay_out"}


def test_the_same_time_comes_up_even_when_another_step_has_emptied_redo(store):
    game = Kept().explore().save(store)
    first = play(store, game, regression.draw_time, rng=Random(9)).state.regression.time
    do = partial(tap, store, ESPINAS, game)
    for seed in range(5):
        do(seed, kind="undo")
        do(seed, kind="move", name="adjust_truces seat=0 change=1")
        assert do(seed, kind="move", name="draw_time").regression.time == first


def test_the_same_ghosts_are_redrawn_in_the_same_order_and_the_next_is_new(store):
    game = spirit.start(store, PLAYERS[:4], 0, deal=spirit.shuffled("en", Random(0)))
    do = partial(tap, store, SPIRIT, game)
    drawn = [do(seed, kind="move", name="redraw_ghost").cards for seed in range(3)]
    for _ in drawn:
        do(0, kind="undo")
    assert [do(seed, kind="move", name="redraw_ghost").cards for seed in (7, 8, 9)] == drawn
    assert log.load(store, SPIRIT, game).undone_draws == ()


@pytest.mark.parametrize("experience", ["", "rumour"])
def test_the_six_ghosts_return_to_the_same_places(store, experience):
    rng = Random(0)
    game = spirit.start(store, PLAYERS[:4], 0, experience=experience, deal=spirit.shuffled("en", rng))
    while (saved := log.load(store, SPIRIT, game)).state.stage != "laying":
        log.play(store, SPIRIT, game, saved.step, playout.random_move(saved.state, rng))
    do = partial(tap, store, SPIRIT, game)
    six = do(1, kind="move", name="lay_out").cards.six
    do(0, kind="undo")
    assert do(2, kind="move", name="lay_out").cards.six == six


@pytest.mark.parametrize("saved", [False, True])
def test_a_notebook_draws_the_same_times_again(data_folder, saved):
    game = Espinas(PLAYERS[:3], mode="easy", seed=1, archive=Archive() if saved else None)
    for _ in range(7):
        game.tell("Ana")

    def two_times():
        first = game.draw()
        game.take_thorn()
        game.strike()
        times = first, game.draw()
        for _ in range(4):
            game.undo()
        return times

    assert len({two_times() for _ in range(4)}) == 1


def test_a_notebook_redraws_the_same_ghosts_again():
    game, seen = Spirit(PLAYERS[:4], spirit="Ana", deck="spirit-en", seed=1), set()
    for _ in range(4):
        for _ in range(5):
            game.do("redraw_ghost")
        seen.add(game._state.cards)
        for _ in range(5):
            game.undo()
    assert len(seen) == 1
