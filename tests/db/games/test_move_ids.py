"""Saved games hold the ids of their moves, so an id can be added but never changed or removed."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from dashboard.shell.i18n import catalogue
from db.games import log
from db.games.espinas import ESPINAS
from db.games.registry import GAME_TYPES
from engine.espinas.exploration import tell_scene
from tests.engine.espinas.night import opening

RELEASED = {
    "espinas": """abandon accept_death adjust_truces call_off_vote call_vote cancel_death cancel_thorn
        cast_ballot contest correct_scene correct_verdict correct_victims
        describe_character draw_time finish give_truces give_turn kill leave
        look_at_location make_statement move_character name_narrator name_time note_regression play_ability
        polish_story recount remark retry revive strike take_thorn tell_epilogue tell_scene use_ability verify
        vote write_up""",
    "spirit": """abandon begin_answer begin_revelation choose_ghost choose_way correct_revelation decide
        draw_level end_answer end_exchange get_ready give_floor give_question jot keep_ghost lay_out
        log_seance medium_leaves put_back_level record_level redraw_ghost refuse_question remark
        reveal_ghost unveil""",
}


def ids(kind):
    return {move.id for move in GAME_TYPES[kind].moves}


@pytest.mark.parametrize("kind", RELEASED)
def test_every_released_id_is_still_declared(kind):
    assert set(RELEASED[kind].split()) - ids(kind) == set()


@pytest.mark.parametrize(
    "file", sorted((Path(__file__).parents[2] / "formats").glob("*.db")), ids=lambda f: f.stem
)
def test_every_move_in_a_fixture_database_is_declared(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        stored = database.execute(
            "SELECT DISTINCT kind, move FROM step JOIN game ON game.id = game_id"
        ).fetchall()
    assert {move for kind, move in stored if move not in ids(kind)} <= {log.OPEN, log.UNDO, log.REDO}
    assert len(stored) > 10


@pytest.mark.parametrize("kind", GAME_TYPES)
def test_every_move_has_a_label_for_undo_and_for_what_it_reveals(kind):
    moves = GAME_TYPES[kind].moves
    keys = {f"move.{move.id}" for move in moves} | {f"seen.{move.reveals}" for move in moves if move.reveals}
    assert keys - set(catalogue("en")) == set()


def test_renaming_a_rule_does_not_change_what_is_stored(store):
    def narrate(game):
        return tell_scene(game, 0)

    moves = [replace(move, rule=narrate) if move.rule is tell_scene else move for move in ESPINAS.moves]
    game = log.start(store, ESPINAS, opening())
    assert log.play(store, replace(ESPINAS, moves=moves), game, 1, narrate).undo == "tell_scene"
