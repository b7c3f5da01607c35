from dataclasses import replace
from random import Random

import pytest

from db.decks.starter import starter_deck
from engine.actions import TABLE, allowed
from engine.espinas import adjustments, ending
from engine.espinas.actions import actions
from engine.espinas.cards import Card
from engine.espinas.consequences import Consequence, consequences
from engine.espinas.corrections import correct_scene, move_character
from engine.espinas.exploration import name_narrator, tell_scene
from engine.espinas.regression import contest, name_time, recount, verify, vote
from engine.espinas.reveals import Reveal
from engine.espinas.setup import describe_character
from engine.espinas.truces import give_truces
from engine.espinas.view import view
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, DOLL, INAKI, PUNCH, ROOM, WINDOW, Night, refused

LAST = "03:15"
PLACES = (Card("location"), WINDOW, ROOM)
EVENTS = (
    Card("event"),
    Card("event", hands=3),
    DOLL,
    PUNCH,
    replace(PUNCH, hands=0),
    replace(PUNCH, hands=None),
)
EVENTS += (replace(PUNCH, secondary_terms=()), replace(PUNCH, secondary_terms=("broken",), hands=5))


@pytest.fixture
def night():
    return Night().explore()


def foreseen(night, time=LAST, **changes):
    """Makes the correction, and returns what the table was told first."""
    told = list(consequences(night.game, time, correct_scene(night.game, time, **changes)))
    night.do(correct_scene, time, **changes)
    return told


def outcome(game):
    last = game.regressions[-1:]
    answers = view(game).regression and view(game).regression.answers
    return game.scenes, game.seats, game.stage, view(game).turn, answers, [(r.seat, r.paid) for r in last]


@pytest.mark.slow
def test_a_correction_made_at_once_equals_having_entered_the_right_thing():
    stages = set()
    for seed in range(1500):
        rng = Random(seed)
        wrong, right = (
            {"narrator": rng.randrange(4), "location": rng.choice(PLACES), "event": rng.choice(EVENTS)}
            for _ in range(2)
        )
        right = {part: rng.choice([wrong, right])[part] for part in right}
        told, stated = rng.choice([0, 3, 6, 6, 6, 6]), rng.random() < 0.8
        said = rng.choice(["Room 905", "Window", ""]), rng.choice(["a rusted metal punch", "a doll", ""])
        mended, straight = (Night(mode="easy", table_deals=True) for _ in range(2))
        for each, scene in ((mended, wrong), (straight, right)):
            for _ in range(told):
                each.do(tell_scene, ANA)
            each.do(tell_scene, **scene)
            if told == 6 and stated and wrong["narrator"] == right["narrator"]:
                each.state(LAST, right["narrator"], *said)
            elif told == 6 and stated:
                each.do(name_time, LAST)
        stages.add(mended.game.stage)
        mended.do(correct_scene, mended.game.times[told], **right)
        assert outcome(mended.game) == outcome(straight.game), seed
    assert stages == {"exploration", "draw", "statement", "verify", "reward", "wrong"}


@pytest.mark.parametrize("seed", range(12))
def test_correcting_a_dealt_scenes_narrator_passes_the_story_as_its_location_says(seed):
    mended, straight = (Night(cards=starter_deck("en"), dealt=True, rng=Random(seed)) for _ in range(2))
    mended.do(tell_scene, ANA).do(tell_scene, BRUNO).do(correct_scene, "01:15", narrator=INAKI)
    assert mended.game == straight.do(tell_scene, ANA).do(tell_scene, INAKI).game


@pytest.mark.parametrize("said", ["metal punch", ""])
def test_correcting_hand_icons_pays_the_difference_also_long_after(night, said):
    night.state(LAST, BRUNO, "Room 905", said)
    (night if said else night.do(verify, event=True, secondary=0)).resolve()
    assert foreseen(night, event=replace(PUNCH, hands=5)) == [Consequence("truces", seat=CHLOE, truces=3)]
    assert night.do(correct_scene, LAST, event=replace(PUNCH, hands=1)).truces == [0, 0, 1, 0]


def test_typed_hand_icons_are_added_to_the_secondary_terms_of_a_spoken_recall(night):
    night.state(LAST, BRUNO)
    assert list(actions(night.game, TABLE, "verify")[0].choices) == ["secondary"]
    assert night.do(verify, location=True, event=True, secondary=1).truces[CHLOE] == 3
    assert night.do(recount, 1).truces[CHLOE] == 1


def test_typing_the_hand_icons_after_a_vote_leaves_the_vote(night):
    night.do(correct_scene, LAST, event=replace(PUNCH, hands=None)).state(LAST, BRUNO, "Room 905", "a spike")
    night.do(vote, "event", 3).do(correct_scene, LAST, event=PUNCH)
    assert (night.game.regression.attempts[-1].verdict("event").by, night.truces[CHLOE]) == ("vote", 2)


def test_a_new_key_never_overturns_the_tables_own_verdict_and_says_so(night):
    night.state(LAST, BRUNO, "Window", "a bell").do(contest, "event", True)
    assert foreseen(night, location=WINDOW, event=DOLL)[:2] == [
        Consequence("turn", seat=INAKI),
        Consequence("verdict", detail="location", right=True),
    ]
    assert foreseen(night, event=PUNCH)[0] == Consequence("verdict", True, detail="event", right=True)
    assert night.game.regression.resolved


def test_blanking_a_mistyped_key_hands_its_no_to_the_verifier(night):
    night.state(LAST, BRUNO, "Chapel", "metal punch").do(correct_scene, LAST, location=Card("location"))
    assert (night.answers, night.view.current.doubt) == ([None, True, True], ())


def test_what_later_play_was_built_on_stands_and_the_table_is_told(night):
    night.state(LAST, BRUNO, "Room 905", "metal punch").resolve()
    assert foreseen(night, narrator=ANA) == [Consequence("turn", True), Consequence("outcome", True)]
    assert (night.game.turn, night.view.score) == (ANA, 20)


def test_truces_given_away_cannot_be_taken_back_and_are_not_paid_twice(night):
    night.state(LAST, BRUNO, "Room 905", "metal punch").do(give_truces, CHLOE, ANA, 2)
    assert foreseen(night, event=replace(PUNCH, hands=0)) == [Consequence("truces", True, CHLOE, truces=2)]
    night.do(correct_scene, LAST, event=PUNCH).do(contest, "event", False).do(contest, "event", True)
    assert (night.truces, night.game.regression.paid) == ([2, 0, 0, 0], 2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_no_run_of_gifts_contests_and_corrections_creates_a_truce(night, seed):
    rng, most = Random(seed), 3
    night.state(LAST, BRUNO, "Room 905", "rusted metal punch")
    for _ in range(25):
        if rng.random() < 0.4:
            night.do(correct_scene, LAST, event=rng.choice(EVENTS))
        else:
            action = rng.choice(allowed(actions(night.game, TABLE, "contest", "give_truces")))
            night.do(action.move(rng))
        most = max(most, night.game.regression.paid or 0)
        assert sum(night.truces) <= most
    night.do(correct_scene, LAST, event=PUNCH)
    for detail in ("location", "protagonist", "event"):
        night.do(contest, detail, True)
    regression = night.game.regression
    assert sum(night.truces) == regression.paid + regression.advance


def test_when_the_table_deals_whoever_tells_the_first_scene_is_nieves():
    night = Night(table_deals=True).do(describe_character, ANA, "Héctor")
    assert (night.view.turn, len(allowed(actions(night.game, TABLE, "tell_scene")))) == (None, 4)
    assert night.do(tell_scene, CHLOE).game.nieves == CHLOE


def test_nieves_can_be_moved_and_the_first_scene_goes_with_her(night):
    game = night.grant(ANA, 1).do(move_character, ANA, BRUNO).game
    assert (game.nieves, game.scenes[0].narrator, game.character_name(ANA)) == (BRUNO, BRUNO, "Héctor")
    assert night.truces == [1, 0, 0, 0]
    assert Night().do(move_character, CHLOE, ANA).view.turn == CHLOE


def test_a_chooser_alone_is_told_who_has_not_narrated_and_may_name_the_next():
    night = Night(cards=starter_deck("en"), dealt=True).do(tell_scene, ANA)
    while night.game.deal.locations[len(night.game.scenes)].who != "chosen":
        assert view(night.game, TABLE, Reveal("narrate", "0")).secret.unheard == ()
        night.do(tell_scene, ANA)
    assert view(night.game, TABLE, Reveal("narrate", "1")).secret.unheard == (CHLOE, INAKI)
    assert night.do(tell_scene, BRUNO, following=INAKI).view.turn == INAKI


def test_a_character_who_leaves_takes_no_turn_and_costs_no_points(night):
    night.do(name_time, "01:00").do(adjustments.leave, CHLOE)
    assert (night.game.regression.seat, night.view.current.verifier, night.view.score) == (INAKI, ANA, 0)
    night.do(adjustments.kill, ANA).do(adjustments.leave, ANA)
    assert (night.view.current.verifier, night.view.score) == (BRUNO, -5)
    with refused("two_must_stay"):
        night.do(adjustments.leave, BRUNO)


def test_one_who_has_left_does_not_vote_and_cannot_be_the_survivor(night):
    night.do(adjustments.leave, ANA).state(LAST, BRUNO, "Room 905", "a bell").do(vote, "event", 2)
    assert night.game.regression.resolved
    assert night.grant(CHLOE, -2).fail(BRUNO, CHLOE, INAKI).do(ending.finish).game.result == "lost"


def test_the_story_passes_over_a_narrator_who_has_left():
    assert Night().do(adjustments.leave, ANA).do(tell_scene, CHLOE).game.scenes[0].narrator == CHLOE
    night = Night(cards=starter_deck("en"), dealt=True).do(tell_scene, ANA)
    while night.view.turn != BRUNO:
        night.do(tell_scene, ANA)
    assert night.do(adjustments.leave, BRUNO).view.turn == CHLOE
    with refused("has_left"):
        night.do(tell_scene, BRUNO)


def test_nobody_leaves_in_the_middle_of_a_thorn(night):
    with refused("leave_after_thorn"):
        night.grant(ANA, 1).fail(ANA).do(adjustments.leave, ANA)


def test_whoever_was_to_open_the_night_may_go_home_and_another_opens_it():
    for night in (Night(table_deals=True).do(name_narrator, ANA), Night()):
        assert night.do(adjustments.leave, ANA).view.turn is None
        assert night.do(name_narrator, CHLOE).view.turn == CHLOE
        assert night.do(tell_scene, CHLOE).game.scenes[0].narrator == CHLOE
