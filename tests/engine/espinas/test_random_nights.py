"""Seeded random legal games."""

from dataclasses import replace
from functools import cache
from inspect import signature
from random import Random

import pytest

from db.decks.starter import starter_deck
from db.games.espinas import ESPINAS
from engine.actions import TABLE, allowed, unlisted
from engine.espinas import facts as f
from engine.espinas.actions import MOVES, actions
from engine.espinas.cards import Card
from engine.espinas.playout import random_move
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game
from engine.espinas.view import view
from tests.engine.espinas.night import PLAYERS, refused

SEEDS = range(60)


@cache
def playout(seed):
    """Each state of one game, with all the facts up to it."""
    rng, cards = Random(seed), starter_deck("en")
    mode, dealt = rng.choice(["normal", "easy"]), rng.random() < 0.4
    players = PLAYERS[: rng.randint(3, 6)]
    facts = open_game(players, rng, mode, cards=cards, dealt=dealt, table_deals=seed % 6 == 0 and not dealt)
    states = [(replay(facts), facts)]
    while move := random_move(game := states[-1][0], rng, cards, memory=0.6 + seed % 4 / 10):
        new = move(game)
        states.append((after(game, new), states[-1][1] + new))
    return states


@cache
def with_phones(seed):
    """One game's states before its end, and beside them some with a narrator named or a vote under way."""
    rng, found = Random(seed), []
    for game, _ in playout(seed)[:-1]:
        found.append(game)
        for name in ("name_narrator", "call_vote", "cast_ballot", "cast_ballot"):
            if ways := allowed(actions(game, TABLE, name)):
                game = after(game, rng.choice(ways).move(rng)(game))
                found += [game] if rng.random() < 0.5 else []
    return found


def test_the_random_games_reach_every_stage_and_both_endings():
    games = [game for seed in SEEDS for game, _ in playout(seed)]
    assert len({game.stage for game in games}) == 11
    assert {game.result for game in games} == {None, "won", "lost"}


@pytest.mark.parametrize("seed", SEEDS)
def test_invariants_hold(seed):
    for game, facts in playout(seed):
        earned = sum(fact.truces for fact in facts if isinstance(fact, f.Resolved))
        earned -= sum(fact.truces for fact in facts if isinstance(fact, f.Reopened))
        earned -= sum(fact.advance for fact in facts if isinstance(fact, f.Resolved))
        earned += sum(fact.change for fact in facts if isinstance(fact, f.TrucesAdjusted | f.Recounted))
        assert sum(seat.truces for seat in game.seats) == earned - len(game.spent)
        assert min(seat.truces for seat in game.seats) >= 0
        assert len({regression.time for regression in game.regressions}) == len(game.regressions)
        assert all(r.resolved != bool(r.thorn) for r in game.regressions[:-1])
        assert ("lost" in (game.result, game.stage)) == (not game.living)
        if game.stage in ("draw", "statement", "verify", "reward", "wrong"):
            assert game.turn in game.living
    if game.result == "won":
        marks = list(view(game).marks.values())
        cancelled = sum(isinstance(fact, f.ThornCancelled) for fact in facts)
        dead = sum(not seat.alive for seat in game.seats)
        assert (
            game.score.total == 10 * marks.count("seen") - 5 * (marks.count("skull") - cancelled) - 5 * dead
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_replaying_the_stored_facts_equals_the_live_state(seed):
    for game, facts in playout(seed)[::-7]:
        assert replay(ESPINAS.decode(ESPINAS.encode(facts))) == game


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_changing_what_is_hidden_leaves_the_view_equal(seed):
    other = Card("event", "black", "Elsewhere", "Other", ("a", "b", "c", "d"), ("e",), 5, "self")
    for game, _ in playout(seed)[:-1]:
        last = game.regressions[-1] if game.regressions else None
        scenes = []
        for time, scene in zip(game.times, game.scenes, strict=False):
            current = last is not None and last.time == time
            if not (current and last.resolved):
                location = scene.location if current and last.looked and not last.thorn else other
                event = replace(
                    other, hands=None if scene.event.hands is None else 5
                )  # the verifier is asked
                scene = f.Scene((scene.narrator + 1) % len(game.seats), location, event, "Another note")
            scenes.append(scene)
        # Why a verdict was given is a hint, and so is what was said of a Scene that then failed.
        regressions = tuple(
            replace(r, attempts=() if r.thorn else unexplained(r.attempts)) for r in game.regressions
        )
        deal = game.deal and f.Deal(*[(other,) * len(game.times)] * 3)
        changed = replace(game, scenes=tuple(scenes), regressions=regressions, deal=deal)
        assert view(changed) == view(game)
        if seed < 8:
            assert offers(changed, TABLE) == offers(game, TABLE)


def offers(game, viewer):
    return [(action, action.refusal and action.refusal.args) for action in actions(game, viewer)]


@pytest.mark.slow
def test_every_listed_action_succeeds_and_every_refused_one_is_refused_by_its_rule():
    done, typed = set(), {"text": "", "title": "", "notes": {}, "epilogue": "", "comment": "", "line": "Ana"}
    states = [game for seed in range(7) for game, _ in playout(seed)]
    for game in (*states, *(game for game in with_phones(0)[::6] if game.poll)):
        for action in actions(game):
            fields = {name: typed[name] for name in typed if name in signature(action.spec.rule).parameters}
            for answers in action.answers():
                move = action.move(Random(0), **answers, **fields)
                if action.refusal:
                    with refused(action.refusal.key):
                        move(game)
                else:
                    assert min(seat.truces for seat in after(game, move(game)).seats) >= 0
                    done.add(action.name)
        assert bool(game.result) != any(not a.aside and a.name != "ability" for a in allowed(actions(game)))
    assert done == {move.name for move in MOVES if move.ways is not unlisted}


def unexplained(attempts):
    return tuple(
        replace(
            a, verdicts=tuple(replace(v, key="", reasons=()) for v in a.verdicts if v.detail != "secondary")
        )
        for a in attempts
    )
