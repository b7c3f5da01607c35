import pytest

from engine.actions import TABLE
from engine.espinas import adjustments, afterword, ending
from engine.espinas.abilities import use_ability
from engine.espinas.actions import actions
from engine.espinas.facts import Score
from engine.espinas.regression import name_time
from engine.espinas.thorns import accept_death, cancel_death, strike, take_thorn
from engine.espinas.truces import give_truces
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI, Night, refused


@pytest.fixture
def night():
    return Night().explore()


def finished(night):
    night.resolve_the_rest()
    return night.do(ending.finish).game


@pytest.mark.parametrize("victims", [(), (ANA,), (ANA, CHLOE)])
def test_a_thorn_kills_nobody_one_or_several(night, victims):
    assert set(night.fail(*victims).game.living) == {0, 1, 2, 3} - set(victims)


def test_a_failed_scene_takes_exactly_one_thorn(night):
    with refused("not_now"):
        night.fail().do(take_thorn)


def test_one_truce_cancels_one_death(night):
    night.grant(ANA, 1).fail(ANA, CHLOE).do(cancel_death, ANA, ANA)
    with refused("too_few_truces"):
        night.do(cancel_death, CHLOE, ANA)
    assert night.do(accept_death, CHLOE).game.living == (ANA, BRUNO, INAKI)


def test_a_cancelled_death_still_costs_five_for_the_thorn(night):
    night.grant(CHLOE, 1).fail(CHLOE).do(cancel_death, CHLOE, CHLOE)
    assert finished(night).score == Score(resolved=9, thorns=1, dead=0, total=85)


def test_paying_to_save_someone_else_is_a_gift_in_the_same_move(night):
    night.grant(ANA, 2).fail(CHLOE).do(cancel_death, CHLOE, ANA)
    assert (night.truces, night.game.given, len(night.game.living)) == ([1, 0, 0, 0], 1, 4)


def test_hector_never_gives_though_he_may_receive_and_save_himself(night):
    night.grant(ANA, 2).do(give_truces, ANA, BRUNO)
    with refused("gives_never"):
        night.do(give_truces, BRUNO, ANA)
    rescues = actions(night.fail(BRUNO, CHLOE).game, TABLE, "cancel_death")
    assert [tuple(each.given.values()) for each in rescues] == [(BRUNO, BRUNO), (BRUNO, ANA), (CHLOE, ANA)]
    with refused("gives_never"):
        night.do(cancel_death, CHLOE, BRUNO)


def test_a_dead_characters_truces_are_frozen(night):
    night.grant(ANA, 2).grant(CHLOE, 1).do(adjustments.kill, ANA)
    for giver, receiver in ((ANA, CHLOE), (CHLOE, ANA)):
        with refused("is_dead"):
            night.do(give_truces, giver, receiver)
    assert night.do(adjustments.revive, ANA).truces[ANA] == 2


def test_an_ability_works_once_a_game(night):
    assert night.do(use_ability, ANA).view.seats[ANA].ability_used
    with refused("ability_used"):
        night.do(use_ability, ANA)


def test_past_thirty_truces_velada_warns_and_does_not_cap(night):
    assert not night.grant(ANA, 30).view.past_the_box
    assert night.grant(BRUNO, 1).view.past_the_box
    assert sum(night.truces) == 31


def test_the_table_adjusts_with_a_reason_kept_in_the_log(night):
    night.do(adjustments.adjust_truces, ANA, 2, "A charm").do(adjustments.adjust_truces, ANA, -1, "A curse")
    night.do(adjustments.give_turn, ANA, "Her ability")
    assert (night.truces[ANA], night.game.turn) == (1, ANA)
    assert [line.reason for line in night.game.adjustments] == ["A charm", "A curse", "Her ability"]
    with refused("too_few_truces"):
        night.do(adjustments.adjust_truces, ANA, -2)


def test_a_thorn_that_did_not_activate_costs_nothing_but_keeps_its_skull(night):
    night.do(name_time, "01:00").do(take_thorn).do(adjustments.cancel_thorn, "01:00")
    assert (night.view.marks["01:00"], night.game.turn) == ("skull", INAKI)
    assert finished(night).score.total == 90


def test_a_scene_being_recalled_passes_on_when_its_player_dies(night):
    night.do(name_time, "01:00").do(adjustments.kill, CHLOE)
    assert (night.game.stage, night.game.regression.seat) == ("statement", INAKI)


def test_a_turn_given_during_a_thorn_is_the_next_turn(night):
    night.do(name_time, "01:00").do(take_thorn).do(adjustments.give_turn, BRUNO).do(strike, [])
    assert night.game.turn == BRUNO


def test_the_last_death_loses_the_game_even_on_the_last_scene(night):
    for _ in range(9):
        night.resolve()
    game = night.fail(ANA, BRUNO, CHLOE, INAKI).do(ending.finish).game
    assert (game.result, game.score.total) == ("lost", None)


@pytest.mark.parametrize(("mode", "best"), [("normal", 100), ("easy", 70)])
def test_a_perfect_game_scores_ten_a_scene(mode, best):
    assert finished(Night(mode=mode).explore()).score.total == best


def test_a_score_may_be_negative(night):
    night.fail(ANA, BRUNO)
    for _ in range(9):
        night.fail()
    assert finished(night).score == Score(resolved=0, thorns=10, dead=2, total=-60)


def test_the_epilogue_is_offered_to_the_last_who_resolved_a_scene_else_to_anyone(night):
    assert ending.epilogue_teller(night.fail().game) is None
    assert ending.epilogue_teller(night.resolve().fail().game) == INAKI


def test_an_abandoned_game_has_no_score_and_takes_no_more_moves(night):
    assert night.resolve().do(ending.abandon).game.score.total is None
    with refused("game_over"):
        night.do(use_ability, ANA)


def test_polishing_the_story_leaves_the_score(night):
    score = finished(night).score
    game = night.do(
        afterword.polish_story, "The Doll", {"01:00": "Thick fog"}, "They left.", "Good night"
    ).game
    assert (game.title, game.scenes[0].note, game.epilogue, game.score) == (
        "The Doll",
        "Thick fog",
        "They left.",
        score,
    )
