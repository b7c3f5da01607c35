"""What each seat knows and may do, in random games. Who may know what is worked out here, from the rules."""

from dataclasses import replace
from random import Random

import pytest

from engine.actions import chosen
from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.actions import actions
from engine.espinas.cards import Card
from engine.espinas.regression import suggested_verifier
from engine.espinas.view import view
from tests.engine.espinas.test_random_nights import offers, unexplained, with_phones

OTHER = Card("event", "black", "Elsewhere", "Other", ("a", "b", "c", "d"), ("e",), 5, "self")


def narrator(game):
    return game.next_narrator if game.scenes or game.nieves is None else game.nieves


def _scene_unknown(game, seat, time, scene):
    """The Scene, with all changed that this seat may not know of it."""
    now = game.regressions[-1] if game.regressions and game.regression.time == time else None
    if now and now.resolved:
        return scene
    location, hero = OTHER, (scene.narrator + 1) % len(game.seats)
    event = replace(
        OTHER, hands=None if scene.event.hands is None else 5
    )  # all hear the verifier being asked
    if now and not now.thorn:
        vote = view(game).vote
        asked = vote.detail if vote and seat != now.seat and seat in game.present else None
        location = scene.location if now.looked else location
        if asked == "location" and not now.looked:
            location = replace(location, title=scene.location.title)
        elif asked == "event":
            terms = [term for term in scene.event.key_terms if term in game.poll.terms]
            event = replace(event, key_terms=(*terms, "more") if terms else scene.event.key_terms)
        elif asked == "protagonist":
            hero = scene.narrator
        elif not vote and game.stage in ("verify", "reward") and seat == suggested_verifier(game, now.seat):
            location, event = scene.location, scene.event
    return f.Scene(hero, location, event, "Another note")


def unknown_changed(game, seat):
    scenes = tuple(_scene_unknown(game, seat, *each) for each in zip(game.times, game.scenes, strict=False))
    deal = game.deal and f.Deal(*[(OTHER,) * len(game.times)] * 3)
    if game.deal and game.stage == "exploration" and seat == narrator(game):
        told = len(game.scenes)
        place, event = game.deal.locations[told], game.deal.events[told]
        deal = replace(deal, locations=(OTHER,) * told + (place,), events=(OTHER,) * told + (event,))
        piles = (replace(OTHER, kind=card.kind, colour=card.colour) for card in game.deal.spares)
        deal = replace(deal, spares=tuple(piles))  # they see whether a spare is left, and not what it is
        if place.who in ("", "chosen"):  # they are told who has not narrated, and not who told which Scene
            heroes = sorted(scene.narrator for scene in game.scenes)
            scenes = tuple(replace(scene, narrator=hero) for scene, hero in zip(scenes, heroes, strict=True))
    regressions = []
    for regression in game.regressions:
        attempts = () if regression.thorn else unexplained(regression.attempts)
        if attempts and (poll := attempts[-1].poll):
            flipped = {voter: aye == (voter == seat) for voter, aye in poll.ballots.items()}
            attempts = (*attempts[:-1], replace(attempts[-1], poll=replace(poll, ballots=flipped)))
        regressions.append(replace(regression, attempts=attempts))
    return replace(game, scenes=scenes, deal=deal, regressions=tuple(regressions))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_changing_what_a_seat_may_not_know_leaves_its_view_and_its_actions_equal(seed):
    for game in with_phones(seed):
        for seat in range(len(game.seats)):
            changed = unknown_changed(game, seat)
            assert view(changed, seat) == view(game, seat)
            assert offers(changed, seat) == offers(game, seat)


def test_the_random_games_put_every_kind_of_secret_in_a_hand():
    held = {
        (game.stage == "exploration", game.poll and game.poll.detail)
        for seed in range(6)
        for game in with_phones(seed)
        if any(view(game, seat).secret for seat in game.present)
    }
    assert held == {(True, None), *((False, detail) for detail in (None, "location", "protagonist", "event"))}


def owner(game, action):
    """Whoever pays, is named, has the turn or verifies. Anything else is the table's."""
    name, given = action.name, action.given
    if name.startswith("ability") or name in ("cast_ballot", "describe_character"):
        return given["seat"]
    if name in ("tell_scene", "name_narrator"):
        wanted = given["narrator"] if name == "tell_scene" else None
        return given["narrator"] if view(game).turn == wanted else None
    if name == "put_back":
        return view(game).turn
    if name in ("verify", "double_check", "call_vote"):
        return suggested_verifier(game, game.regression.seat)
    if name in (
        "draw_time",
        "name_time",
        "make_statement",
        "state_line",
        "look_at_location",
        "retry",
        "take_thorn",
        "strike",
    ):
        return game.turn
    return given.get({"cancel_death": "payer", "accept_death": "victim", "give_truces": "giver"}.get(name))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_an_action_of_another_seat_or_of_the_table_is_refused(seed):
    for game in Random(seed).sample(with_phones(seed), 25):
        everything = actions(game)
        for seat in range(len(game.seats)):
            own = actions(game, seat)
            assert own == [action for action in everything if owner(game, action) == seat]
            for action in (action for action in everything if owner(game, action) != seat):
                with pytest.raises(VeladaError, match="not_now"):
                    chosen(own, action.key)
