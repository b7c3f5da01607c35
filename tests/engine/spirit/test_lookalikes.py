"""The harder deal, and that in no deal do the six Ghosts tell which is the Spirit's."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from db.decks import spirit as deck
from engine.spirit import dealing, lookalikes, one_screen
from engine.spirit.counting import ghosts_needed
from engine.spirit.experiences import KINDS
from engine.spirit.facts import ExchangeEnded, RevelationBegun
from engine.spirit.state import after
from engine.spirit.view import view
from tests.engine.spirit.table import Table

THEMES = deck.themes()
REQUIREMENTS = {ghost.id: ghost.requirement for ghost in deck.ghosts("en", deck.LEVELS)}
WHOLE = deck.ghosts("en")
WORN = tuple(Random(0).sample(deck.ghosts("en", deck.LEVELS), 30))  # as a Journey might leave the pile


def revelation(rng, pile=WHOLE, harder=True, experience="", players=4):
    """A game in which the Spirit may redraw, played until its Exchanges are over and the six are laid."""
    deal = dealing.shuffled("spirit-en", pile, deck.questions("en"), rng, THEMES if harder else None)
    game = Table(players, deal=deal, experience=experience).game
    moves = [partial(dealing.redraw_ghost, rng=rng)] * rng.randrange(2) + [dealing.keep_ghost]
    for move in moves:
        game = after(game, move(game))
    for medium in (1, 2, 1):
        game = after(game, dealing.give_floor(game, medium))
        if game.stage == "question":
            game = after(game, dealing.give_question(game, 0))
        game = after(game, [ExchangeEnded(None)])  # The Answer moves no card.
    game = after(game, [RevelationBegun()])
    return game if game.cards.six else after(game, dealing.lay_out(game, rng))


def clues(six):
    """For each place, all that a Medium who knows the deck by heart could say of its Ghost."""
    themes = Counter(THEMES[face.id] for face in six)
    requirements = Counter(REQUIREMENTS[face.id] for face in six)
    return [
        {
            "place": place,
            "ghost": face.id,
            "others of its theme": themes[THEMES[face.id]],
            "others with its Requirement": requirements[REQUIREMENTS[face.id]],
            "rank by id": sum(other.id < face.id for other in six),
        }
        for place, face in enumerate(six)
    ]


def best_guesser(games):
    """Each guesser learns one clue from half of the games. This is the best score on the other half."""
    half, shares = len(games) // 2, []
    for clue in games[0][0][0]:
        shown = Counter(each[clue] for six, _ in games[:half] for each in six)
        true = Counter(six[answer][clue] for six, answer in games[:half])
        odds = Counter({value: true[value] / shown[value] for value in shown})
        right = (max(range(6), key=lambda at: odds[six[at][clue]]) == answer for six, answer in games[half:])
        shares.append(sum(right) / half)
    return max(shares)


def seen(count, **setup):
    rng = Random(1)
    games = (revelation(rng, **setup) for _ in range(count))
    return [(clues(view(game).six), game.cards.six.index(game.cards.ghost)) for game in games]


# Chance is 1 in 6, and over 600 games its standard deviation is 0.015.
AT_MOST = 1 / 6 + 3 * 0.015


@pytest.mark.slow
@pytest.mark.parametrize(
    "setup",
    [{"harder": False}, {}, {"pile": WORN}, {"pile": WORN, "experience": "rumour"}],
    ids=["usual", "harder", "harder in a Journey", "harder with a rumour"],
)
def test_a_guesser_who_sees_only_the_six_does_no_better_than_chance(setup):
    assert best_guesser(seen(1200, **setup)) < AT_MOST


@pytest.mark.slow
def test_that_guesser_would_catch_a_deal_of_the_five_nearest_to_the_spirits_ghost(monkeypatch):
    def nearest(cards):
        return sorted(cards.pile, key=lambda ghost: THEMES[ghost.id] != THEMES[cards.ghost.id])[:5]

    monkeypatch.setattr(lookalikes, "decoys", nearest)
    assert best_guesser(seen(1200, pile=WORN)) > AT_MOST


@pytest.mark.parametrize("experience", ["", *KINDS])
def test_the_six_share_a_theme_and_none_was_drawn_for_its_requirement(experience):
    for seed in range(8):
        game = revelation(Random(seed), experience=experience, players=6)
        drawn = {ghost for exchange in game.past for ghost in exchange.requirements.values()}
        six = set(game.cards.six)
        assert (len(six), len({THEMES[ghost.id] for ghost in six}), six & drawn) == (6, 1, set())
        assert {game.cards.ghost, game.cards.rumour} - {None} <= six


@pytest.mark.parametrize("experience", ["", *KINDS])
def test_the_smallest_pile_still_gives_everyone_a_requirement(experience):
    rng = Random(0)
    game = revelation(rng, rng.sample(WHOLE, ghosts_needed(6)), experience=experience, players=6)
    assert [len(exchange.requirements) for exchange in game.past] == [5, 5, 5]
    assert len(set(game.cards.six)) == 6


def test_a_ghost_drawn_again_after_the_first_requirements_still_has_five_like_it():
    for seed in range(40):
        rng = Random(seed)
        table = Table(6, deal=dealing.shuffled("spirit-en", WORN, deck.questions("en"), rng, THEMES))
        table.play(one_screen.take_floor, 1).play(dealing.give_question, 0)
        for _ in range(seed % 4):
            table.play(dealing.redraw_ghost, rng)
        cards = table.play(dealing.get_ready, 0).game.cards
        six = {ghost.id for ghost in (cards.ghost, *cards.aside)}
        assert len(six) == 6
        assert any(six <= set(group) for group in cards.lookalikes)


def test_any_pile_splits_into_groups_of_six_or_more_whatever_its_order():
    rng = Random(0)
    for size in range(6, len(THEMES)):
        pile = rng.sample(sorted(THEMES.items()), size)
        groups = lookalikes.groups(dict(pile))
        assert min(map(len, groups)) >= 6
        assert sorted(ghost for group in groups for ghost in group) == sorted(dict(pile))
        assert groups == lookalikes.groups(dict(reversed(pile)))
