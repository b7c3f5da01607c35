from random import Random

import pytest

from engine.espinas import adjustments, checker, ending
from engine.espinas.cards import Card
from engine.espinas.corrections import correct_scene
from engine.espinas.regression import (
    contest,
    draw_time,
    look_at_location,
    make_statement,
    name_time,
    retry,
    verify,
    vote,
)
from engine.espinas.thorns import take_thorn
from engine.words import Ruling
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, DOLL, INAKI, ROOM, Night, refused


@pytest.fixture
def night():
    return Night().explore()


def test_the_player_left_of_the_last_narrator_begins():
    assert Night().explore(last=BRUNO).game.turn == CHLOE
    assert Night().explore(last=INAKI).game.turn == ANA


def test_the_turn_passes_to_the_next_living_player_whatever_the_result(night):
    assert night.resolve().game.turn == INAKI
    assert night.fail(ANA).game.turn == BRUNO


def test_each_time_comes_up_once_even_a_failed_one(night):
    night.fail()
    with refused("time_not_left"):
        night.do(name_time, "01:00")
    assert {draw_time(night.game, Random(seed))[0].time for seed in range(200)} == set(night.game.times[1:])


@pytest.mark.parametrize(
    ("said", "counts"),
    [("metal punch", True), ("metallic punch", True), ("punch", False), ("iron spike", False)],
)
def test_a_term_counts_when_exact_or_unquestionably_the_same(night, said, counts):
    assert night.state("03:15", BRUNO, "room 905", said).answers == [True, True, counts]


def test_each_detail_gets_its_own_answer(night):
    assert night.state("03:15", ANA, "Room 906", "a metal punch").answers == [False, False, True]
    assert night.game.stage == "wrong"


def test_resolving_pays_a_truce_for_each_hand_and_each_secondary_term(night):
    night.state("03:15", BRUNO, "Room 905", "a rusted metal punch")
    assert (night.truces, night.view.marks["03:15"]) == ([0, 0, 3, 0], "seen")


def test_only_the_statement_that_resolves_earns_secondary_terms(night):
    night.grant(CHLOE, 1).state("03:15", ANA, "Room 905", "a rusted metal punch and an old hammer")
    night.do(retry).do(make_statement, BRUNO, location="Room 905", event="metal punch")
    assert night.truces[CHLOE] == 2


def test_a_failed_scene_pays_nothing_and_gets_a_skull(night):
    night.state("03:15", ANA, "Room 905", "rusted metal punch").do(take_thorn)
    assert (night.truces, night.view.marks["03:15"]) == ([0, 0, 0, 0], "skull")


def test_what_is_said_aloud_goes_to_the_verifier_even_when_velada_has_the_key(night):
    assert night.state("03:15", BRUNO).answers == [None, True, None]
    assert night.do(verify, location=True, event=True, truces=4).truces[CHLOE] == 4


def test_typed_words_with_no_key_go_to_the_verifier_who_may_type_the_card_now(night):
    assert night.state("01:15", ANA, "Room 905", "a doll hanging from a wire").answers == [None, True, None]
    night.do(correct_scene, "01:15", location=ROOM, event=DOLL)
    assert (night.game.regression.resolved, night.truces[CHLOE]) == (True, 1)


def test_the_verifier_counts_the_truces_when_the_hand_icons_were_not_typed(night):
    night.do(correct_scene, "01:15", location=ROOM, event=Card("event", key_terms=("bell",)))
    assert night.state("01:15", ANA, "Room 905", "a bell").game.stage == "reward"
    assert night.do(verify, truces=2).truces[CHLOE] == 2


def test_the_suggested_verifier_is_a_dead_player_else_the_furthest_seat(night):
    assert night.do(name_time, "01:00").view.current.verifier == ANA
    assert night.do(adjustments.kill, INAKI).view.current.verifier == INAKI


def test_a_doubt_goes_first_to_the_verifier(night):
    night.state("03:15", BRUNO, "Room 905", "metal pinch")
    assert (night.game.stage, night.view.current.doubt, night.answers) == (
        "verify",
        ("event",),
        [True, True, None],
    )
    assert night.do(verify, event=False).game.stage == "wrong"


@pytest.mark.parametrize(("ayes", "resolved"), [(1, False), (2, False), (3, True)])
def test_the_dead_vote_too_and_a_tie_is_no(night, ayes, resolved):
    night.do(adjustments.kill, ANA).state("03:15", BRUNO, "Room 905", "metal pinch").do(vote, "event", ayes)
    assert night.game.regression.resolved is resolved


def test_the_verifiers_double_check_can_turn_a_typed_no(night):
    night.state("03:15", BRUNO, "Room 905", "steel awl").do(verify, event=True)
    assert night.truces[CHLOE] == 2


def test_a_look_costs_a_truce_and_shows_the_location_alone(night):
    night.grant(CHLOE, 2).do(name_time, "01:00").do(look_at_location)
    assert (night.truces[CHLOE], night.view.current.location.title) == (1, "Window")
    assert "doll" not in repr(night.view)
    with refused("already_looked"):
        night.do(look_at_location)


def test_a_look_is_possible_only_while_no_statement_stands(night):
    night.grant(CHLOE, 2).state("01:00", BRUNO, "Door", "doll")
    with refused("look_before_stating"):
        night.do(look_at_location)
    assert night.do(retry).do(look_at_location).truces[CHLOE] == 0


def test_a_player_retries_as_often_as_they_can_pay(night):
    night.grant(CHLOE, 2).state("01:00", BRUNO, "Door", "cat")
    for _ in range(2):
        night.do(retry).do(make_statement, BRUNO, location="Door", event="cat")
    with refused("no_truce"):
        night.do(retry)


def test_words_that_the_table_accepted_stay_accepted_in_a_retry(night):
    night.grant(CHLOE, 1).state("03:15", ANA, "Room 905", "steel awl").do(contest, "event", True).do(retry)
    assert night.do(make_statement, BRUNO, location="Room 905", event="steel awl").game.regression.resolved


@pytest.mark.parametrize("detail", ["location", "protagonist", "event"])
def test_even_a_yes_that_resolved_the_scene_can_be_contested(night, detail):
    night.state("03:15", BRUNO, "Room 905", "metal punch").do(contest, detail, False)
    assert (night.game.stage, night.game.turn, night.truces[CHLOE]) == ("wrong", CHLOE, 0)
    assert night.do(contest, detail, True).truces[CHLOE] == 2


def test_the_ending_offers_the_wordings_that_the_table_settled_and_they_count_next_time(night):
    night.state("03:15", BRUNO, "Room 905", "steel awl").do(contest, "event", True).do(ending.abandon)
    lessons = checker.lessons(night.game)
    assert lessons == [Ruling("metal punch", "steel awl", True)]
    again = Night().explore().state("03:15", BRUNO, "Room 905", "a steel awl", rulings=lessons)
    assert again.game.regression.resolved
