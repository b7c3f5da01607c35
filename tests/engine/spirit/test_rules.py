from dataclasses import replace

import pytest

from engine.errors import VeladaError
from engine.spirit import counting, rules
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.state import replay
from engine.spirit.view import view
from tests.engine.spirit.table import NAMES, Table


def refused(key):
    return pytest.raises(VeladaError, match=key)


@pytest.mark.parametrize("names", [NAMES[:2], (*NAMES, "Gus")])
def test_a_game_has_three_to_six_players(names):
    with refused("player_count"):
        rules.open_seance(names, 0)


def test_two_seats_cannot_have_the_same_name():
    with refused("same_name"):
        rules.open_seance(["Ana", " ana ", "Bruno"], 0)


def test_one_player_is_the_spirit_and_the_rest_are_mediums():
    assert Table(players=4, spirit=2).game.mediums == (0, 1, 3)
    with refused("no_such_seat"):
        Table(players=4, spirit=4)


def test_the_suggested_spirit_is_whoever_has_been_it_least():
    assert rules.suggest_spirit(NAMES[:4], {"ana": 2, "bruno": 1, "chloé": 3, "iñaki": 1}) == 1
    assert rules.suggest_spirit(NAMES[:4], {"ana": 1, "bruno": 1, "iñaki": 1}) == 2


def test_no_input_is_needed_until_the_revelation():
    assert Table().reveal(True, 5, 4).game.result == "won"


def test_the_revelation_follows_the_third_exchange():
    table = Table().play(rules.end_exchange).play(rules.end_exchange)
    assert table.game.phase == "exchanges"
    with refused("not_now"):
        table.play(rules.reveal_ghost, True, 5, 4)
    assert table.play(rules.end_exchange).game.phase == "revelation"
    with refused("not_now"):
        table.play(rules.end_exchange)


def test_the_spirit_may_pick_the_same_medium_again():
    table = Table()
    for _ in range(3):
        table.play(rules.give_floor, 2).play(rules.end_exchange)
    assert [exchange.medium for exchange in table.game.past] == [2, 2, 2]


def test_the_spirit_cannot_give_the_floor_to_themselves():
    with refused("spirit_not_a_medium"):
        Table(spirit=1).play(rules.give_floor, 1)


def test_the_spirit_may_refuse_one_question_a_game():
    table = Table().play(rules.give_floor, 1).play(rules.refuse_question)
    assert table.game.current.medium == 1
    with refused("spirit_one_refusal"):
        table.play(rules.refuse_question)
    with refused("spirit_one_refusal"):
        table.play(rules.end_exchange).play(rules.refuse_question)


@pytest.mark.parametrize(
    ("players", "requirements", "ghosts"), [(3, 9, 15), (4, 9, 15), (5, 12, 18), (6, 15, 21)]
)
def test_requirements_and_ghost_cards_follow_the_player_count(players, requirements, ghosts):
    assert counting.requirements_in_a_game(players) == requirements
    assert counting.ghosts_needed(players) == ghosts


def test_with_three_players_the_spirit_has_a_requirement_too():
    assert view(Table(players=3).play(rules.end_exchange, Piles(3, 0)).game).listening == 3
    with refused("spirit_unusual_count"):
        Table(players=3).play(rules.end_exchange, Piles(2, 0))


def test_a_group_can_track_some_exchanges_and_see_the_running_value():
    table = Table(journey="j", bonus=1).play(rules.end_exchange, Piles(3, 0)).play(rules.end_exchange)
    seen = view(table.play(rules.end_exchange, Piles(1, 2)).game)
    assert (seen.counted, seen.piles, seen.listening) == (2, Piles(4, 2), 3)


def test_going_straight_to_the_revelation_keeps_what_was_tracked():
    table = Table().play(rules.end_exchange, Piles(2, 1)).play(rules.give_floor, 3)
    past = table.play(rules.begin_revelation).game.past
    assert [(each.medium, each.piles) for each in past] == [(None, Piles(2, 1)), (3, None), (None, None)]


def cards_left(fulfilled, forgotten, bonus):
    """The discard as the Spirit does it, one card from each pile at a time."""
    listening = ["ghost"] * (fulfilled + bonus)
    for _ in range(forgotten):
        listening = listening[1:]
    return len(listening)


@pytest.mark.parametrize(("players", "requirements"), [(3, 9), (4, 9), (5, 12), (6, 15)])
@pytest.mark.parametrize("bonus", [0, 1])
@pytest.mark.parametrize("right_card", [True, False])
def test_the_outcome_for_every_player_count_split_bonus_and_level(players, requirements, bonus, right_card):
    game = Table(players, journey="j", bonus=bonus).play(rules.begin_revelation).game
    for fulfilled in range(requirements + 1):
        left = cards_left(fulfilled, requirements - fulfilled, bonus)
        for level in range(requirements + 3):
            met = right_card + (left >= level)
            for count in (Piles(fulfilled, requirements - fulfilled), left):
                (verdict,) = rules.reveal_ghost(game, right_card, count, level)
                assert (verdict.listening, verdict.won) == (left, met == 2)
                assert verdict.fate == ("limbo", "stays", "beyond")[met]


@pytest.mark.parametrize(("players", "requirements"), [(3, 9), (4, 9), (5, 12), (6, 15)])
@pytest.mark.parametrize("bonus", [0, 1])
def test_only_the_cards_left_that_a_discard_can_leave_are_usual(players, requirements, bonus):
    usual = {cards_left(n, requirements - n, bonus) for n in range(requirements + 1)}
    assert {left for left in range(30) if counting.is_usual(left, requirements, bonus)} == usual


def test_the_listening_value_is_never_below_zero():
    assert Table().reveal(True, Piles(2, 7), 1).game.revelation.listening == 0


def test_a_value_equal_to_the_level_is_enough():
    assert Table().reveal(True, Piles(7, 2), 5).game.result == "won"
    assert Table().reveal(True, Piles(7, 2), 6).game.result == "lost"


def test_the_wrong_card_loses_however_well_the_mediums_listened():
    assert Table().reveal(False, Piles(9, 0), 1).game.result == "lost"


def test_the_cards_left_already_include_the_bonus():
    assert Table(journey="j", bonus=1).reveal(True, 4, 5).game.revelation.listening == 4


@pytest.mark.parametrize("count", [Piles(8, 3), Piles(2, 2), 4, 11])
def test_counts_the_base_game_cannot_produce_get_a_warning_that_the_table_may_confirm(count):
    with refused("spirit_unusual_count"):
        Table().reveal(True, count, 0)
    assert Table().reveal(True, count, 0, confirmed=True).game.result == "won"


@pytest.mark.parametrize(("count", "level"), [(-1, 3), (Piles(10, -1), 3), (5, -1), (5, 100)])
def test_a_count_that_is_no_number_of_cards_is_refused_even_when_confirmed(count, level):
    with refused("spirit_count_range"):
        Table().reveal(True, count, level, confirmed=True)


def test_a_game_on_its_own_has_no_fate_and_no_bonus():
    assert Table().reveal(True, 5, 4).game.revelation.fate is None
    with refused("spirit_bonus_needs_journey"):
        Table(bonus=1)


def test_bonuses_never_stack():
    with refused("spirit_bonus_stacks"):
        Table(journey="j", bonus=2)


def test_a_game_may_name_its_mystic_experience():
    assert view(Table(journey="j", experience=" Eyes closed ").game).experience == "Eyes closed"


def test_a_verdict_can_be_corrected_and_keeps_its_bonus():
    table = Table(journey="j", bonus=1).reveal(False, Piles(6, 3), 4)
    verdict = table.play(rules.correct_revelation, True, Piles(6, 3), 4).game.revelation
    assert (verdict.listening, verdict.fate) == (4, "beyond")


def test_a_correction_can_say_that_the_bonus_was_never_laid():
    table = Table(journey="j", bonus=1).reveal(True, Piles(6, 3), 4)
    game = table.play(rules.correct_revelation, True, Piles(6, 3), 4, bonus=0).game
    assert (game.bonus, game.result) == (0, "lost")


def test_an_unfinished_game_can_be_abandoned_and_an_ended_one_cannot():
    assert Table().play(rules.abandon).game.result == "abandoned"
    assert Table().play(rules.begin_revelation).play(rules.abandon).game.result == "abandoned"
    with refused("game_over"):
        Table().reveal(True, 5, 4).play(rules.abandon)
    with refused("spirit_nothing_to_correct"):
        Table().play(rules.abandon).play(rules.correct_revelation, True, 5, 4)


def test_questions_and_answers_cannot_be_written_down_before_the_revelation_is_over():
    with refused("not_now"):
        Table().play(rules.begin_revelation).play(rules.log_seance, [LogEntry(answer="bells")])


def test_the_log_keeps_each_question_the_word_meant_and_what_each_medium_read():
    entry = LogEntry(1, " What do you hear? ", "bells", ("", "belts", "", "bees"))
    table = Table().reveal(True, 5, 4).play(rules.log_seance, [entry]).play(rules.remark, "By candlelight")
    assert view(table.game).log == (replace(entry, question="What do you hear?"),)
    assert view(table.game).notes == "By candlelight"
    with refused("spirit_not_a_medium"):
        table.play(rules.log_seance, [LogEntry(readings=("the Spirit reads nothing",))])
    with refused("spirit_three_exchanges"):
        table.play(rules.log_seance, [entry] * 4)


def test_changing_what_is_hidden_leaves_the_view_equal():
    ended = Table().reveal(True, 5, 4, "The bride").play(rules.log_seance, [LogEntry(answer="bells")]).game
    for game in (Table().game, Table().play(rules.begin_revelation).game):
        assert view(replace(game, revelation=ended.revelation, log=ended.log, notes="bells")) == view(game)


def test_replay_takes_the_verdict_as_it_was_decided():
    *before, verdict = Table().reveal(True, 1, 4).facts
    assert replay([*before, replace(verdict, won=True)]).result == "won"
