"""The four Mystic Experiences, each played through the rules."""

from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from db.games.spirit import SPIRIT
from engine.actions import TABLE, allowed
from engine.errors import VeladaError
from engine.spirit import dealing, experiences, rules
from engine.spirit.actions import actions
from engine.spirit.facts import Piles
from engine.spirit.playout import random_move
from engine.spirit.state import after, replay
from engine.spirit.view import view
from tests.engine.spirit.table import Dealt, Table, deal


def test_under_the_bell_one_missed_requirement_takes_the_others_to_forgetting():
    table = Dealt(experience="bell").exchange().exchange(forgetful=[2]).exchange()
    assert [each.piles for each in table.game.past] == [Piles(3, 0), Piles(0, 3), Piles(3, 0)]
    assert table.choose().play(dealing.unveil).game.revelation.listening == 3


def test_the_bell_shows_everyone_requirements_that_do_not_clash():
    for seed in range(80):
        game = Dealt(6, seed=seed, experience="bell").ask().game
        shown = view(game).signs.face_up
        assert view(game).awaited == (0,)
        assert shown == {seat: view(game, seat).hand.requirement for seat in range(1, 6)}
        clashes = ({"brief"}, {"centre", "shun_centre"}, {"vowel_first", "sun_first"})
        assert not any(clash <= set(shown.values()) for clash in clashes)
    assert view(Dealt().ask().game).signs.face_up == {}


def test_in_the_waltz_the_partner_is_told_the_word_and_not_the_question():
    table = Dealt(experience="waltz").play(dealing.keep_ghost).play(dealing.give_floor, 2)
    first = view(table.game, 0).hand.question
    table.play(dealing.refuse_question).play(dealing.get_ready, 0, {0: "lantern"})
    views = [view(table.game, viewer) for viewer in (TABLE, 0, 1, 2, 3)]
    assert [each.signs.whispered for each in views] == [None, None, None, "lantern", None]
    assert [bool(each.hand.question) for each in views[1:]] == [True, False, False, False]
    assert views[1].hand.question != first
    assert view(table.game, TABLE, 2).signs.whispered == "lantern"


def test_in_the_waltz_the_partner_is_not_ready_before_there_is_a_word():
    table = Dealt(experience="waltz").play(dealing.keep_ghost).play(dealing.give_floor, 2)

    def may_be_ready():
        return [action.given["seat"] for action in allowed(actions(table.game, TABLE, "get_ready"))]

    assert may_be_ready() == [0, 1, 3]
    table.play(dealing.get_ready, 0, {0: "lantern"})
    assert may_be_ready() == [1, 2, 3]


def test_the_waltz_changes_partner_unless_only_one_is_left():
    table = Dealt(3, experience="waltz").play(dealing.keep_ghost).play(dealing.give_floor, 1).answer()
    while table.game.stage == "conscience":
        table.play(allowed(actions(table.game, TABLE, "decide"))[0].move(Random()))

    def partners():
        return [action.given["medium"] for action in allowed(actions(table.game, TABLE, "give_floor"))]

    assert partners() == [2]
    table.play(rules.medium_leaves, 2, 1)
    assert partners() == [1]


@pytest.mark.slow
def test_the_rumour_is_one_secret_exchange_for_a_ghost_that_may_lie_in_any_place():
    moments, places = set(), set()
    for seed in range(40):
        table, held = Dealt(seed=seed, experience="rumour").play(dealing.keep_ghost), []
        for _ in range(3):
            game = deepcopy(table).ask().game
            held.append(view(game, 0).hand.ghost)
            assert view(game, 0).signs.rumour == (held[-1] != game.cards.ghost)
            untold = replace(game, cards=replace(game.cards, rumour=None, rumour_at=None))
            assert all(view(game, viewer) == view(untold, viewer) for viewer in (TABLE, 1, 2, 3))
            table.exchange()
        cards = table.play(dealing.lay_out, Random(seed)).game.cards
        assert Counter(held) == {cards.ghost: 2, cards.rumour: 1}
        assert cards.ghost in cards.six
        moments.add(held.index(cards.rumour))
        places.add(cards.six.index(cards.rumour))
    assert (moments, places) == ({0, 1, 2}, set(range(6)))


def test_the_sluices_show_the_six_at_once_and_shut_a_vowel_in_each_exchange():
    table = Dealt(experience="sluices").play(dealing.keep_ghost)
    six = view(table.game).six
    assert table.game.cards.ghost.id in [face.id for face in six] == sorted(face.id for face in six)
    assert {face.level for face in six} == {None}
    for number, (letter, shut, free) in enumerate(
        (("O", "Môle", "lake"), ("A", "árbol", "bell"), ("E", "été", "wall"))
    ):
        game = after(table.game, dealing.give_floor(table.game, 1))
        game = after(game, dealing.give_question(game, 0))
        assert view(game).signs.shut == letter
        with pytest.raises(VeladaError, match="experience_letter_shut"):
            dealing.get_ready(game, 0, {number: shut})
        assert dealing.get_ready(game, 0, {number: free}) and dealing.get_ready(game, 0)
        table.exchange()
    assert (table.game.stage, view(table.game).six) == ("choice", six)


def test_with_the_box_a_name_is_only_a_name():
    game = Table(experience="sluices").game
    assert (view(game).signs, experiences.fits(game, "moon")) == (experiences.Signs(), True)


@pytest.mark.slow
@pytest.mark.parametrize("name", experiences.KINDS)
def test_random_games_on_the_smallest_pile_keep_every_card_and_reach_a_verdict(name):
    verdicts = 0
    for seed in range(12):
        rng, players = Random(seed), 3 + seed % 4
        small = replace(deal(seed), ghosts=deal(seed).ghosts[: (15, 15, 18, 21)[seed % 4]])
        table = Table(players, experience=name, deal=small)
        game = table.game
        while move := random_move(game, rng):
            table.facts += (facts := move(game))
            cards = (game := after(game, facts)).cards
            held = [ghost for each in game.exchanges for ghost in each.requirements.values()]
            assert Counter([*cards.pile, *(cards.six or [cards.ghost]), *held]) == Counter(small.ghosts)
            asked = [card for each in game.exchanges for card in (each.question, *each.offered) if card]
            assert Counter([*cards.questions, *asked]) == Counter(small.questions)
        assert replay(SPIRIT.decode(SPIRIT.encode(table.facts))) == game
        verdicts += bool(game.revelation and len(set(game.cards.six)) == 6)
    assert verdicts > 4
