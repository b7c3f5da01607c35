from random import Random

import pytest

from engine.actions import allowed
from engine.errors import VeladaError
from engine.spirit import conscience, dealing, rules
from engine.spirit.actions import actions
from engine.spirit.facts import Deal, LogEntry, Piles
from engine.spirit.triangle import Stop, Trace
from engine.spirit.view import view
from tests.engine.spirit.table import NAMES, Dealt, Table, deal


def refused(key):
    return pytest.raises(VeladaError, match=key)


def test_an_unwelcome_ghost_goes_back_into_the_pile_until_one_is_kept():
    table = Dealt()
    first = table.game.cards.ghost
    cards = table.play(dealing.redraw_ghost, Random(0)).game.cards
    assert cards.ghost != first
    assert first in cards.pile
    with refused("not_now"):
        table.play(dealing.keep_ghost).play(dealing.redraw_ghost, Random(0))


def test_the_medium_with_the_floor_draws_two_questions_and_the_other_goes_under_the_pile():
    table = Dealt()
    first, second = table.game.cards.questions[:2]
    game = table.play(dealing.keep_ghost).play(dealing.give_floor, 2).game
    assert [view(game, seat).hand.offered for seat in range(4)] == [(), (), (first, second), ()]
    game = table.play(dealing.give_question, 1).game
    assert game.cards.questions[-1] == first
    assert [view(game, seat).hand.question for seat in range(4)] == [second.text, "", second.text, ""]


def test_one_question_a_game_may_be_refused_and_the_requirements_stay_where_they_are():
    table = Dealt().ask(medium=2)
    before = table.game.current
    now = table.play(dealing.refuse_question).game.current
    assert now.medium == 2
    assert before.question not in now.offered
    assert table.play(dealing.give_question, 0).game.current.requirements == before.requirements
    with refused("spirit_one_refusal"):
        table.play(dealing.refuse_question)


def test_a_spirit_who_has_a_word_no_longer_refuses():
    with refused("not_now"):
        Dealt().ask().play(dealing.get_ready, 0).play(dealing.refuse_question)


@pytest.mark.parametrize(("players", "holders"), [(3, [0, 1, 2]), (4, [1, 2, 3]), (6, [1, 2, 3, 4, 5])])
def test_each_medium_has_a_requirement_and_with_three_players_the_spirit_too(players, holders):
    game = Dealt(players).ask().game
    assert [seat for seat in range(players) if view(game, seat).hand.requirement] == holders


@pytest.mark.parametrize("players", range(3, 7))
def test_a_requirement_comes_up_again_only_when_every_kind_has_and_never_for_one_medium(players):
    for seed in range(15):
        game = Dealt(players, seed=seed).exchange().exchange().exchange().game
        dealt = [(seat, ghost.requirement) for each in game.past for seat, ghost in each.requirements.items()]
        kinds = [kind for _, kind in dealt]
        unused = {ghost.requirement for ghost in rules.spare(game.cards)} - set(kinds)
        assert len(set(kinds)) == len(kinds) or not unused
        assert len(set(dealt)) == len(dealt)


def test_the_decoys_are_the_same_whichever_requirements_were_passed_over():
    for seed in range(10):
        table = Dealt(6, seed=seed)
        cards = table.game.cards
        six = table.exchange().exchange().exchange().choose().game.cards.six
        assert set(six) == {cards.ghost, *cards.pile[:5]}


def test_the_answer_begins_when_the_last_player_is_ready_in_any_order():
    table = Dealt().ask()
    stages = [table.play(dealing.get_ready, seat).game.stage for seat in (2, 0, 3, 1)]
    assert stages == ["ready", "ready", "ready", "answer"]


def test_the_path_only_suggests_and_the_medium_decides():
    seed = next(s for s in range(99) if Dealt(seed=s).ask().game.current.requirements[1].requirement == "sun")
    for trace, suggestion in ((Trace((Stop("sun"),)), True), (Trace((Stop("A"),)), False), (None, None)):
        table = Dealt(seed=seed).ask().answer(trace)
        assert view(table.game, 1).hand.suggestion is suggestion
        assert table.play(conscience.decide, 1, not suggestion).game.current.decisions == {1: not suggestion}


@pytest.mark.parametrize("table", [Table, lambda: Dealt().ask().answer()])
def test_the_piles_fill_when_the_last_medium_has_decided_and_until_then_one_may_think_again(table):
    table = table()
    moment = table.game.phase_id
    for seat, fulfilled in ((3, True), (1, True), (3, False)):
        table.play(conscience.decide, seat, fulfilled)
    assert (table.game.phase_id, view(table.game).decided, view(table.game).piles) == (
        moment,
        (1, 3),
        Piles(0, 0),
    )
    assert view(table.play(conscience.decide, 2, True).game).piles == Piles(2, 1)


def test_the_six_hold_the_spirits_ghost_and_no_requirement_and_show_no_level_until_the_choice():
    table = Dealt(6).exchange().exchange().exchange()
    game = table.play(dealing.lay_out, Random(0)).game
    assert game.cards.ghost in game.cards.six
    assert not {ghost for each in game.past for ghost in each.requirements.values()} & set(game.cards.six)
    assert [face.level for face in view(game).six] == [None] * 6
    chosen = view(table.play(dealing.choose_ghost, 4).game)
    assert (chosen.chosen, [face.level for face in chosen.six]) == (4, [g.level for g in game.cards.six])


@pytest.mark.parametrize(
    ("right", "forgetful", "fate"),
    [(True, (), "beyond"), (False, (), "stays"), (True, (1, 2), "stays"), (False, (1, 2), "limbo")],
)
def test_the_game_is_won_with_the_right_card_and_enough_listening(right, forgetful, fate):
    table = Dealt(journey="j").exchange(forgetful).exchange(forgetful).exchange(forgetful)
    game = table.choose(right).play(dealing.unveil).game
    assert (game.revelation.fate, game.revelation.ghost) == (fate, game.cards.ghost.title)


def test_too_few_ghosts_are_refused_before_the_game_opens():
    whole = deal()
    assert rules.open_seance(NAMES, 0, deal=Deal("", whole.ghosts[:21], whole.questions))
    with refused("spirit_too_few_ghosts"):
        rules.open_seance(NAMES, 0, deal=Deal("", whole.ghosts[:20], whole.questions))


def test_the_table_cannot_count_or_judge_a_dealt_game_by_itself():
    for move in (rules.end_exchange, rules.begin_revelation, rules.refuse_question):
        with refused("not_now"):
            Dealt().play(move)


def test_the_log_writes_itself_from_the_jottings_and_is_hidden_until_the_verdict():
    table = Table().play(conscience.jot, 0, {0: " lantern "}).play(conscience.decide, 2, True, {0: "LANTRN"})
    table.play(rules.end_exchange).play(conscience.jot, 3, {0: "ANTLER", 1: "SEA"})
    assert "lantern" not in repr((view(table.game), view(table.game, 2)))
    assert table.reveal(True, 5, 2).game.log == (
        LogEntry(None, "", "lantern", ("", "", "LANTRN", "ANTLER")),
        LogEntry(None, "", "", ("", "", "", "SEA")),
        LogEntry(None, "", "", ("", "", "", "")),
    )
    assert Table().play(rules.give_floor, 1).reveal(True, 5, 2).game.log == ()


def test_nothing_is_jotted_of_an_answer_still_to_come_or_past_the_limit():
    with refused("not_now"):
        Table().play(conscience.jot, 1, {1: "early"})
    with refused("not_now"):
        Dealt().ask().play(conscience.jot, 1, {0: "early"})
    with refused("too_long"):
        Table().play(conscience.decide, 1, True, {0: "x" * 81})


def test_a_medium_leaves_between_exchanges_and_later_ones_have_fewer_requirements():
    table = Dealt().exchange().play(rules.medium_leaves, 3, 1)
    with refused("spirit_has_left"):
        table.play(dealing.give_floor, 3)
    assert not [action for action in actions(table.ask().game, 3) if not action.aside]
    with refused("spirit_leave_between"):
        table.play(rules.medium_leaves, 2, 1)
    table.answer().play(conscience.decide, 1, True).play(conscience.decide, 2, False)
    table.play(rules.medium_leaves, 2, 2)
    with refused("spirit_two_stay"):
        table.play(rules.medium_leaves, 1, 2)
    verdict = table.exchange().choose().play(dealing.unveil).game.revelation
    assert (verdict.piles, verdict.listening) == (Piles(5, 1), 4)


def test_with_the_box_a_leaving_may_be_told_late_and_the_usual_counts_follow():
    table = Table(5).play(rules.medium_leaves, 4, 2)
    assert [action.given["piles"] for action in allowed(actions(table.game, None, "count"))][-1] == Piles(
        3, 0
    )
    table.play(rules.begin_revelation).play(rules.medium_leaves, 3, 1)
    with refused("spirit_unusual_count"):
        table.play(rules.reveal_ghost, True, Piles(12, 0), 3)
    assert table.play(rules.reveal_ghost, True, Piles(7, 2), 3).game.result == "won"


def test_with_the_box_nobody_has_left_before_an_exchange_that_counted_them():
    with refused("spirit_leave_between"):
        Table().play(rules.end_exchange, Piles(3, 0)).play(rules.medium_leaves, 1, 0)


def test_an_exchange_that_waited_only_for_the_leaver_ends():
    table = Table().play(conscience.decide, 1, True).play(conscience.decide, 2, False)
    assert table.play(rules.medium_leaves, 3, 0).game.past[0].piles == Piles(1, 1)
