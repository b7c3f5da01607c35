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
from engine.espinas.consequences import consequences
from engine.espinas.corrections import correct_scene
from engine.espinas.playout import random_move
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game
from engine.espinas.state import DETAILS, RECALLING
from engine.espinas.verdicts import correct_verdict, judged_times, statements
from engine.espinas.victims import candidates, correct_victims, correctable
from engine.espinas.view import view
from tests.engine.espinas.night import PLAYERS, opening, refused

SEEDS = range(60)
RIGHT = dict.fromkeys(DETAILS, True)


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
    for game, _ in (*playout(seed)[:-1], *(corrected_playout(seed) if seed % 3 == 0 else ())):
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
        deal = game.deal and disguised(game.deal, other)
        changed = replace(game, scenes=tuple(scenes), regressions=regressions, deal=deal)
        assert view(changed) == view(game)
        if seed < 8:
            assert offers(changed, TABLE) == offers(game, TABLE)


def disguised(deal, other):
    """Only the pile of each card is kept, which its place tells anyone."""
    piles = (deal.locations, deal.events, deal.thorns, deal.spares)
    return f.Deal(*(tuple(replace(other, kind=c.kind, colour=c.colour) for c in pile) for pile in piles))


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


def random_correction(game, rng):
    """Returns the Time and the facts."""
    if rng.random() < 0.3 and correctable(game):
        time = rng.choice(correctable(game))
        return time, correct_victims(game, time, [s for s in candidates(game, time) if rng.random() < 0.3])
    time = rng.choice(judged_times(game))
    if rng.random() < 0.4:
        other = rng.choice(game.scenes)
        parts = {"narrator": other.narrator, "location": other.location, "event": other.event}
        return time, correct_scene(game, time, **dict(rng.sample(sorted(parts.items()), rng.randint(1, 2))))
    number = rng.randrange(len(statements(game, game.regression_at(time))))
    return time, correct_verdict(
        game, time, {number: rng.choice([RIGHT, RIGHT, {rng.choice(DETAILS): False}])}
    )


def corrected_playout(seed):
    """Each state of a random game in which the table often corrects itself, with the facts that follow."""
    rng, cards = Random(seed), starter_deck("en")
    facts = opening(rng.randint(3, 6), "easy", rng=rng, characters=None, cards=cards, dealt=seed % 2 == 0)
    game = replay(facts)
    while not game.result:
        if judged_times(game) and rng.random() < 0.25:
            time, new = random_correction(game, rng)
            told = list(consequences(game, time, new))
            assert told or (after(game, new).seats, view(after(game, new)).marks) == (
                game.seats,
                view(game).marks,
            )
        else:
            new = random_move(game, rng, cards, memory=0.6)(game)
        yield game, new
        game, facts = after(game, new), facts + new
    assert replay(ESPINAS.decode(ESPINAS.encode(facts))) == game


def from_cards(game, facts):
    """The Truces that cards and the table add in one step. A refund never exceeds its payment."""
    total = 0
    for fact in facts:
        if isinstance(fact, f.TrucesAdjusted):
            total += fact.change
        elif isinstance(fact, f.Refunded):
            payment = game.regression_at(fact.time).payments[fact.payment]
            assert min(payment.truces, 0) <= fact.truces <= max(payment.truces, 0)
            total += 0 if payment.why in ("look", "retry", "save") else fact.truces
        game = after(game, [fact])
    return total


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_no_run_of_play_and_corrections_creates_a_truce_or_a_false_death(seed):
    adjusted = 0
    for before, facts in corrected_playout(seed):
        game, adjusted = after(before, facts), adjusted + from_cards(before, facts)
        earned = sum((r.paid or 0) + r.advance for r in game.regressions)
        assert sum(seat.truces for seat in game.seats) == earned + adjusted - len(game.spent)
        assert min(seat.truces for seat in game.seats) >= 0
        assert all(r.advance >= 0 for r in game.regressions)
        assert all(r.resolved != bool(r.thorn) for r in game.regressions[:-1])
        assert all(r.attempts[-1].right for r in game.regressions if r.resolved)
        assert not any(attempt.right for r in game.regressions for attempt in r.attempts[:-1])
        for number, seat in enumerate(game.seats):
            lives = [type(deed) for _, deed in game.course if deed in (f.Died(number), f.Revived(number))]
            assert lives == ([f.Died, f.Revived] * len(lives))[: len(lives)]
            assert seat.alive == (len(lives) % 2 == 0)
        if game.stage in ("draw", *RECALLING):
            assert game.turn in game.living
        if game.stage in RECALLING:
            assert game.turn == game.regression.seat
