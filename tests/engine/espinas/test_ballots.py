"""A vote by ballot."""

import pytest

from engine.espinas import adjustments, ballots, corrections, regression
from engine.espinas.cards import Card
from engine.espinas.view import view
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI, Night, refused


def voting(said="a doll on a string", detail="event", count=4):
    return Night(count).explore().state("01:00", ANA, "Window", said).do(ballots.call_vote, detail)


def cast(night, *ayes):
    for seat, aye in enumerate(ayes):
        night.do(ballots.cast_ballot, seat, bool(aye))
    return night


@pytest.mark.parametrize(("ayes", "counts"), [((1, 1, 0), True), ((1, 1, 0, 0), False), ((1, 0, 1, 1), True)])
def test_the_last_ballot_decides_and_a_tie_is_no(ayes, counts):
    night = cast(voting(count=len(ayes)), *ayes[:-1])
    assert (night.view.vote.voted, night.view.tally) == (set(range(len(ayes) - 1)), None)
    night.do(ballots.cast_ballot, len(ayes) - 1, bool(ayes[-1]))
    assert (night.view.vote, night.view.tally.ayes, night.game.regression.resolved) == (
        None,
        sum(ayes),
        counts,
    )


def test_the_dead_vote_and_a_player_may_change_their_mind_until_the_last_ballot():
    night = cast(cast(voting().do(adjustments.kill, BRUNO), 0, 0, 0), 1, 1, 1)
    assert night.do(ballots.cast_ballot, INAKI, False).view.tally.ayes == 3
    with refused("not_now"):
        night.do(ballots.cast_ballot, ANA, False)


def test_a_vote_can_take_back_a_scene_just_resolved():
    night = voting("the doll hanging from a wire")
    assert (night.game.regression.resolved, night.truces[CHLOE]) == (True, 1)
    assert (cast(night, 0, 0, 1, 0).game.stage, night.truces[CHLOE]) == ("wrong", 0)


def test_a_vote_ends_with_any_verdict_and_cannot_be_called_twice():
    with refused("not_now"):
        voting().do(ballots.call_vote, "location")
    assert cast(voting(), 1).do(regression.contest, "location", False).view.vote is None


def test_an_open_vote_is_decided_by_those_still_present():
    night = cast(voting(), 1, 0, 1).do(adjustments.leave, INAKI)
    assert (night.view.tally.ayes, night.view.tally.noes, night.game.regression.resolved) == (2, 1, True)


def test_the_ballot_of_a_player_who_goes_home_does_not_count():
    night = cast(voting(), 1, 1).do(adjustments.leave, ANA)
    assert night.view.vote.voted == {BRUNO}
    night.do(ballots.cast_ballot, CHLOE, False).do(ballots.cast_ballot, INAKI, False)
    assert (night.view.tally.ayes, night.game.stage) == (1, "wrong")


def test_a_vote_goes_with_the_statement_of_a_player_who_goes_home():
    night = cast(voting(), 1, 1).do(adjustments.leave, CHLOE)
    assert (night.view.vote, night.game.stage, night.game.turn) == (None, "statement", INAKI)


@pytest.mark.parametrize(
    ("said", "detail", "terms"),
    [
        ("a doll on a string", "event", ("hanging from a wire",)),
        ("", "event", ("doll", "hanging from a wire")),
        ("", "location", ("Window",)),
    ],
)
def test_a_ballot_shows_the_terms_in_doubt_which_are_all_when_it_was_said_aloud(said, detail, terms):
    game = voting(said, detail).game
    assert (view(game, BRUNO).secret.terms, view(game, BRUNO).secret.event) == (terms, None)
    assert (view(game, CHLOE).secret, view(game).secret) == (None, None)


def test_a_card_corrected_during_the_vote_is_the_one_shown():
    night = voting("").do(corrections.correct_scene, "01:00", event=Card("event", key_terms=("bell",)))
    assert view(night.game, BRUNO).secret.terms == ("bell",)
