"""Seeded random games, dealt and with phones beside the box."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from db.games.spirit import SPIRIT
from engine.actions import TABLE, allowed, chosen
from engine.errors import VeladaError
from engine.spirit import dealing, rules
from engine.spirit.actions import actions
from engine.spirit.cards import Ghost, Question
from engine.spirit.state import after, replay
from engine.spirit.triangle import Stop, Trace
from engine.spirit.view import reveals, view
from tests.engine.spirit.table import Dealt, Table, playout


@pytest.mark.slow
def test_every_card_is_in_exactly_one_place():
    for game, facts in (state for seed in range(60) for state in playout(seed)):
        cards, deal = game.cards, facts[0].deal
        held = [ghost for each in game.exchanges for ghost in each.requirements.values()]
        assert Counter([*cards.pile, *(cards.six or [cards.ghost]), *held]) == Counter(deal.ghosts)
        asked = [card for each in game.exchanges for card in (each.question, *each.offered) if card]
        assert Counter([*cards.questions, *asked]) == Counter(deal.questions)


@pytest.mark.slow
def test_a_dealt_game_has_the_verdict_that_its_counts_would_have_with_the_box():
    fates, leavers = set(), 0
    for seed in range(100):
        *_, (game, facts) = playout(seed)
        assert replay(SPIRIT.decode(SPIRIT.encode(facts))) == game
        if not game.revelation:
            continue
        box = Table(len(game.players), game.spirit, journey="j", bonus=game.bonus)
        for medium, played in game.left.items():
            box.play(rules.medium_leaves, medium, played)
        if box.game.phase == "exchanges":
            box.play(rules.begin_revelation)
        said = Counter(decision for each in game.past for decision in each.decisions.values())
        ghost, piles = (
            game.cards.ghost,
            replace(game.revelation.piles, fulfilled=said[True], forgotten=said[False]),
        )
        box.play(rules.reveal_ghost, game.cards.chosen == ghost, piles, ghost.level, ghost.title)
        assert box.game.revelation == game.revelation
        fates.add(game.revelation.fate)
        leavers += len(game.left)
    assert fates == {"beyond", "stays", "limbo"}
    assert leavers


def otherwise(game, knower):
    """The same game as far as `knower` can tell, with every other secret changed."""
    ghost, question = Ghost("other", "Other", "Other", "Other", "eclipse", 9), Question("other", "Other?")

    def exchange(was):
        def own(held, change):
            return {seat: value if seat == knower else change(value) for seat, value in held.items()}

        mine = was.requirements.get(knower)
        requirements = own(was.requirements, lambda _: ghost)
        return replace(
            was,
            offered=was.offered if knower == was.medium else (question,) * len(was.offered),
            question=was.question if knower in (was.medium, game.spirit) else was.question and question,
            requirements=requirements
            | ({knower: replace(ghost, requirement=mine.requirement)} if mine else {}),
            decisions=own(was.decisions, lambda decision: not decision),
            jottings=own(dict.fromkeys(range(len(game.players)), "") | was.jottings, lambda _: "other"),
            trace=was.trace if mine else Trace((Stop("X"),)),
        )

    cards = game.cards
    if cards:
        six = cards.six if cards.chosen else tuple(replace(each, level=9) for each in cards.six)
        decoy = next((each for each in six if each.id != cards.ghost.id), ghost)
        cards = replace(
            cards,
            ghost=cards.ghost if knower == game.spirit else decoy,
            pile=(ghost,) * len(cards.pile),
            questions=(question,) * len(cards.questions),
            six=six,
        )
    return replace(game, cards=cards, past=tuple(map(exchange, game.past)), current=exchange(game.current))


def offers(game, viewer):
    return [(each.key, each.choices, each.refusal and each.refusal.args) for each in actions(game, viewer)]


@pytest.mark.slow
@pytest.mark.parametrize(("dealt", "games"), [(True, 8), (False, 25)])
def test_what_a_viewer_may_not_know_changes_neither_its_view_nor_its_actions(dealt, games):
    noticed = set()
    for game, _ in (state for seed in range(games) for state in playout(seed, dealt)):
        if game.result:
            continue
        for viewer in (TABLE, *range(len(game.players))):
            other = otherwise(game, viewer)
            assert view(other, viewer) == view(game, viewer)
            assert offers(other, viewer) == offers(game, viewer)
            noticed.add(view(otherwise(game, TABLE), viewer) != view(game, viewer))
        for seat in reveals(game, TABLE):
            assert view(otherwise(game, seat), TABLE, seat) == view(game, TABLE, seat)
    assert noticed == {True, False}


@pytest.mark.parametrize("dealt", [True, False])
def test_an_action_belongs_to_one_seat_at_most_and_no_seat_opens_a_hand(dealt):
    for game, _ in (state for seed in range(4) for state in playout(seed, dealt)):
        lists = [actions(game, seat) for seat in range(len(game.players))]
        for action in allowed(actions(game)):
            owners = [seat for seat, own in enumerate(lists) if action in own]
            # Once nothing is secret, every seat may write in the log.
            assert len(owners) == len(lists) if action.name == "log_seance" else len(owners) <= 1
            assert owners == [action.given["seat"]] if "seat" in action.given else True
            for own in (own for seat, own in enumerate(lists) if seat not in owners):
                with pytest.raises(VeladaError, match="not_now"):
                    chosen(own, action.key)
        with pytest.raises(VeladaError, match="not_now"):
            view(game, game.mediums[0], game.spirit)


def test_the_seats_alone_play_a_whole_game_by_taking_the_first_action_listed():
    game, rng = Dealt(5).game, Random(0)
    for _ in range(50):
        listed = [a for seat in range(5) for a in allowed(actions(game, seat)) if not a.aside]
        game = after(game, listed[0].move(rng)(game)) if listed else game
    assert game.revelation


def test_the_spirits_ghost_is_laid_in_every_place():
    game = Dealt().exchange().exchange().exchange().game
    laid = [dealing.lay_out(game, Random(seed))[0].ghosts for seed in range(60)]
    assert {six.index(game.cards.ghost.id) for six in laid} == set(range(6))
