"""Corrections that come after a retry, a Thorn or later turns. Chloé recalls first."""

from dataclasses import replace

import pytest

from db.decks.starter import starter_deck
from engine.espinas import abilities, adjustments, thorns
from engine.espinas.cards import Card
from engine.espinas.consequences import Consequence, consequences
from engine.espinas.corrections import correct_scene
from engine.espinas.regression import look_at_location, make_statement, name_time, retry, verify
from engine.espinas.replay import after
from engine.espinas.state import DETAILS
from engine.espinas.truces import give_truces
from engine.espinas.verdicts import correct_verdict
from engine.espinas.victims import correct_victims
from tests.engine.espinas.night import ANA, BRUNO, CAST, CHLOE, DOLL, INAKI, ROOM, Night, refused

FIRST, LAST = "01:00", "03:15"
YES = dict.fromkeys(DETAILS, True)


def night_with(effect=""):
    """Iñaki's Character has that ability."""
    return Night(characters=(*CAST[:3], Card("character", effect=effect))).explore()


def foreseen(night, rule, time, *arguments, **options):
    told = list(consequences(night.game, time, rule(night.game, time, *arguments, **options)))
    night.do(rule, time, *arguments, **options)
    return told


def standing(game):
    """All that decides the rest of the game, its numbers and its story."""
    regressions = [
        (r.time, r.seat, r.looked, len(r.attempts), r.paid, r.thorn, r.payments) for r in game.regressions
    ]
    return game.seats, game.stage, game.turn, game.spent, game.given, game.course, game.fallen, regressions


def right_about_the_doll(night):
    return night.grant(CHLOE, 3).state(FIRST, ANA, "Window", "a burnt doll hanging from a wire")


AFTER_A_NO = {
    "retry": lambda night: night.do(retry),
    "look": lambda night: night.do(retry).do(look_at_location),
    "second no": lambda night: night.do(retry).do(make_statement, BRUNO, location="Roof", event="a bell"),
    "thorn": lambda night: night.do(retry).do(thorns.take_thorn),
    "doom": lambda night: night.do(thorns.take_thorn).do(thorns.strike, [ANA, CHLOE]),
    "death": lambda night: AFTER_A_NO["doom"](night).do(thorns.accept_death, CHLOE),
    "rescue": lambda night: (
        AFTER_A_NO["doom"](night).do(thorns.cancel_death, ANA, CHLOE).do(thorns.cancel_death, CHLOE, CHLOE)
    ),
    "cancelled": lambda night: night.do(thorns.take_thorn).do(adjustments.cancel_thorn, FIRST),
}


@pytest.mark.parametrize("slip", [{"location": ROOM}, {"event": replace(DOLL, key_terms=("piano",))}])
@pytest.mark.parametrize("then", AFTER_A_NO)
def test_a_card_corrected_after_a_retry_or_a_thorn_equals_having_typed_it_right(then, slip):
    straight = right_about_the_doll(night_with())
    scene = straight.game.scene(FIRST)
    night = AFTER_A_NO[then](right_about_the_doll(night_with().do(correct_scene, FIRST, **slip)))
    night.do(correct_scene, FIRST, location=scene.location, event=scene.event)
    assert standing(night.game) == standing(straight.game)


def test_correcting_a_narrator_after_a_retry_says_that_the_truce_comes_back_and_the_thorn_goes():
    night = night_with().grant(CHLOE, 1).state("01:15", BRUNO).do(verify, location=True, event=True)
    night.do(retry).do(thorns.take_thorn)
    assert foreseen(night, correct_scene, "01:15", narrator=BRUNO) == [
        Consequence("verdict", detail="protagonist", right=True),
        Consequence("resolved"),
        Consequence("thorn"),
        Consequence("refund", seat=CHLOE, truces=1),
    ]
    assert night.do(verify, truces=2).truces == [0, 0, 3, 0]


def test_a_corrected_card_goes_back_to_the_verifier_only_while_nothing_has_followed_the_retry():
    night = night_with().grant(CHLOE, 2).state(LAST, BRUNO, "Chapel", "metal punch").do(retry)
    looked = night_with()
    looked.game = after(night.game, look_at_location(night.game))
    night.do(correct_scene, LAST, location=Card("location"))
    assert (night.answers, night.truces[CHLOE]) == ([None, True, True], 2)
    assert foreseen(looked, correct_scene, LAST, location=Card("location")) == [Consequence("outcome", True)]
    assert (looked.answers, looked.truces[CHLOE]) == ([False, True, True], 0)


def test_a_wrong_no_is_corrected_two_turns_later_and_the_later_turns_stand():
    night = night_with().state(LAST, BRUNO, "Room 905", "a bell").do(thorns.take_thorn)
    later = night.do(thorns.strike, [BRUNO]).resolve(1).resolve().game
    assert foreseen(night, correct_verdict, LAST, {0: {"event": True}}) == [
        Consequence("resolved"),
        Consequence("thorn"),
        Consequence("truces", seat=CHLOE, truces=2),
        Consequence("lives", seat=BRUNO),
        Consequence("later", True),
    ]
    assert (night.game.regressions[1:], night.game.turn) == (later.regressions[1:], later.turn)
    assert (night.view.score, night.truces, night.game.course) == (30, [0, 0, 2, 1], ())


def test_a_wrong_yes_corrected_later_costs_a_thorn_whose_victim_the_table_names():
    night = night_with().resolve(2).do(give_truces, CHLOE, ANA).resolve()
    assert foreseen(night, correct_verdict, FIRST, {0: {"location": False}}) == [
        Consequence("failed"),
        Consequence("truces", seat=CHLOE, truces=-1),
        Consequence("truces", True, CHLOE, truces=1),
        Consequence("later", True),
    ]
    assert night.do(correct_victims, FIRST, [ANA]).view.score == 10 - 5 - 5
    night.do(correct_verdict, FIRST, {0: YES})
    assert (night.view.score, night.truces) == (20, [1, 0, 1, 0])


def test_a_scene_given_up_by_mistake_can_be_resolved_with_the_tables_count():
    night = night_with().fail().resolve().do(correct_verdict, FIRST, {0: YES}, truces=3)
    assert (night.view.marks[FIRST], night.truces[CHLOE]) == ("seen", 3)
    with refused("no_such_statement"):
        night.do(correct_verdict, FIRST, {1: YES})


@pytest.mark.parametrize("effect", ["sacrifice", "revive"])
def test_an_ability_spent_on_a_thorn_that_is_dropped_comes_back(effect):
    night = night_with(effect).grant(INAKI, 2).fail(ANA)
    if effect == "revive":
        night.do(thorns.accept_death, ANA)
    night.do(abilities.play_ability, INAKI, ANA)
    assert Consequence("ability", seat=INAKI) in foreseen(night, correct_verdict, FIRST, {0: YES}, truces=1)
    assert standing(night.game) == standing(night_with(effect).grant(INAKI, 2).resolve(1).game)


def test_a_sacrifice_whose_truces_are_gone_cannot_be_played_again():
    night = night_with("sacrifice").fail(ANA).do(abilities.play_ability, INAKI, ANA)
    told = foreseen(night.do(give_truces, ANA, CHLOE, 2), correct_victims, FIRST, [])
    assert Consequence("ability", True, INAKI) in told
    assert (night.game.seats[INAKI].alive, night.game.seats[INAKI].ability_used) == (True, True)


@pytest.mark.parametrize("held", [0, 1])
def test_a_victim_corrected_at_once_equals_having_named_the_right_one(held):
    night, straight = (night_with().grant(ANA, held) if held else night_with() for _ in range(2))
    night.fail(INAKI)
    if held:
        night.do(thorns.cancel_death, INAKI, ANA)
    assert standing(night.do(correct_victims, FIRST, [BRUNO]).game) == standing(straight.fail(BRUNO).game)


def test_a_victim_corrected_later_loses_the_turn_and_nobody_dies_twice():
    night = night_with().fail(BRUNO).fail(CHLOE).do(correct_victims, FIRST, [ANA])
    assert (night.game.living, night.game.turn) == ((BRUNO, INAKI), BRUNO)
    with refused("cannot_be_victim"):
        night.do(correct_victims, FIRST, [CHLOE])


def test_a_dropped_thorn_is_the_next_one_dealt_and_no_card_comes_twice():
    night = Night(cards=starter_deck("en"), dealt=True).explore().fail().fail()
    first, second, third, *_ = night.game.deal.thorns
    night.do(correct_verdict, FIRST, {0: YES}).fail().fail()
    assert [r.thorn.card for r in night.game.regressions[1:]] == [second, first, third]


@pytest.mark.parametrize("goes", [adjustments.leave, adjustments.kill])
def test_the_next_player_recalls_afresh_when_a_wrong_statement_loses_its_player(goes):
    night = night_with().grant(CHLOE, 1).do(name_time, LAST).do(look_at_location)
    night.do(make_statement, ANA, location="Roof", event="a bell").do(goes, CHLOE)
    now = night.view.current
    assert (night.game.stage, now.seat, now.statement, now.looked) == ("statement", INAKI, None, False)


def test_three_yeses_stand_when_their_player_goes_home_before_the_truces_are_counted():
    night = (
        night_with().state("01:15", ANA).do(verify, location=True, event=True).do(adjustments.leave, CHLOE)
    )
    assert (night.view.score, night.game.stage, night.game.turn) == (10, "draw", INAKI)
