"""Each effect, where it can and cannot apply. The seats hold the starter Characters in the deck's order."""

from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from db.decks.starter import starter_deck
from engine.actions import TABLE, allowed
from engine.espinas import adjustments, ending
from engine.espinas.abilities import play_ability
from engine.espinas.actions import MOVES, actions
from engine.espinas.cards import EFFECTS, SHARING_EFFECTS, Card
from engine.espinas.playout import random_move
from engine.espinas.regression import contest, look_at_location, name_time
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game, seen
from engine.espinas.thorns import accept_death, cancel_death, strike, take_thorn
from engine.espinas.truces import give_truces
from engine.text import LANGUAGES
from tests.engine.espinas.night import PLAYERS, Night, refused

DECK = starter_deck("en")
CAST = [card for card in DECK if card.kind == "character"]
NIEVES, HECTOR, AMPARO, BRUNO, CANDELA, ISAAC = SEATS = range(6)


def night_of(*keeping, turn=NIEVES, cast=CAST):
    """Before the first Time, with only these seats' abilities unused."""
    night = Night(6, characters=cast).explore(last=(turn - 1) % 6)
    seats = (replace(seat, ability_used=at not in keeping) for at, seat in enumerate(night.game.seats))
    night.game = replace(night.game, seats=tuple(seats))
    return night


def thorn(night, **card):
    night.do(name_time, night.game.undrawn[0]).do(take_thorn)
    last = night.game.regression
    last = replace(last, thorn=replace(last.thorn, card=Card("thorn", title="A Thorn", **card)))
    night.game = replace(night.game, regressions=(*night.game.regressions[:-1], last))
    return night


def offered(night, name="ability"):
    listed = allowed(actions(night.game))
    return [tuple(action.given.values()) for action in listed if action.name.startswith(name)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_starter_deck_uses_every_effect(lang):
    deck = starter_deck(lang)
    assert {card.effect for card in deck} == {"", *EFFECTS["character"], *EFFECTS["thorn"]}
    assert {card.sharing_effect for card in deck} == {"", *SHARING_EFFECTS}


def test_no_ability_is_offered_during_the_exploration_or_to_the_dead():
    assert offered(Night(6, characters=CAST).grant(NIEVES, 1)) == []
    night = night_of(HECTOR, CANDELA, ISAAC).grant(NIEVES, 1)
    assert {use[0] for use in offered(night)} == {HECTOR, CANDELA, ISAAC}
    assert (
        offered(night.fail(HECTOR, CANDELA, ISAAC).do(accept_death, HECTOR).do(accept_death, CANDELA)) != []
    )
    assert offered(night.do(accept_death, ISAAC)) == []


def test_nieves_wards_off_her_own_thorn_before_or_after_it_is_aimed():
    for aimed in (False, True):
        night = thorn(night_of(NIEVES))
        (night.do(strike, [BRUNO]) if aimed else night).do(play_ability, NIEVES)
        assert (len(night.game.living), night.view.score, night.game.turn) == (6, 0, HECTOR)
        with refused("ability_used"):
            night.do(play_ability, NIEVES)


def test_nieves_cannot_ward_off_anothers_thorn_or_one_that_has_taken_something():
    assert offered(night_of(NIEVES)) == offered(thorn(night_of(NIEVES, turn=BRUNO))) == []
    assert offered(night_of(NIEVES).fail(BRUNO, ISAAC).do(accept_death, BRUNO)) == []
    drained = thorn(night_of(NIEVES).grant(BRUNO, 2), effect="drain").do(strike, [BRUNO])
    assert (drained.game.stage, offered(drained)) == ("doom", [])


def test_hector_takes_one_truce_from_each_living_character_who_has_any():
    night = night_of(HECTOR).grant(HECTOR, 1).grant(ISAAC, 2).do(adjustments.kill, ISAAC)
    assert offered(night) == []
    assert night.grant(NIEVES, 3).grant(BRUNO, 1).do(play_ability, HECTOR).truces == [2, 3, 0, 0, 0, 2]
    assert night.view.abilities[0].others == (NIEVES, BRUNO)


def test_a_death_waits_for_hector_only_if_what_he_takes_could_save_someone():
    assert night_of(HECTOR).grant(ISAAC, 1).fail(CANDELA).game.stage == "draw"
    night = night_of(HECTOR).grant(ISAAC, 1).fail(HECTOR).do(play_ability, HECTOR)
    assert HECTOR in night.do(cancel_death, HECTOR, HECTOR).game.living


def test_amparo_brings_back_one_who_has_just_died_and_the_turn_that_skipped_them():
    night = night_of(AMPARO).grant(AMPARO, 2).fail(HECTOR).do(accept_death, HECTOR)
    assert (offered(night), night.game.turn) == ([(AMPARO, HECTOR)], AMPARO)
    night.do(play_ability, AMPARO, HECTOR)
    assert (len(night.game.living), night.truces[AMPARO], night.game.turn) == (6, 0, HECTOR)


def test_amparo_is_too_late_once_the_next_time_is_drawn_but_not_after_the_last():
    night = night_of(AMPARO).fail(HECTOR).resolve()
    assert offered(night) == []
    while night.game.undrawn[1:]:
        night.resolve()
    assert (night.fail(ISAAC).game.stage, offered(night)) == ("finish", [(AMPARO, ISAAC)])


def test_amparo_may_act_before_the_thorn_that_dooms_everyone_takes_her():
    night = night_of(AMPARO).fail(*SEATS).do(accept_death, ISAAC).do(play_ability, AMPARO, ISAAC)
    for seat in night.game.doomed:
        night.do(accept_death, seat)
    assert (night.game.living, night.game.turn) == ((ISAAC,), ISAAC)


def test_bruno_dies_in_one_friends_place_in_one_step_and_she_gains_two_truces():
    night = night_of(BRUNO, turn=AMPARO).fail(AMPARO)
    assert offered(night) == [(BRUNO, AMPARO)]
    night.do(play_ability, BRUNO, AMPARO)
    assert (night.game.fallen, night.truces[AMPARO], night.game.stage) == ((BRUNO,), 2, "draw")
    assert (night.game.turn, night.view.score) == (CANDELA, -10)


def test_bruno_leaves_a_second_victim_doomed_and_cannot_offer_a_life_that_is_doomed_itself():
    assert night_of(BRUNO).fail(NIEVES, ISAAC).do(play_ability, BRUNO, ISAAC).game.doomed == (NIEVES,)
    assert night_of(BRUNO).fail(BRUNO, ISAAC).game.fallen == (BRUNO, ISAAC)
    assert offered(thorn(night_of(BRUNO))) == []


def test_candela_takes_anothers_turn_before_a_time_is_drawn_and_play_goes_on_from_her():
    assert offered(night_of(CANDELA, turn=CANDELA)) == offered(night_of(CANDELA).do(name_time, "01:00")) == []
    assert night_of(CANDELA).do(play_ability, CANDELA).resolve().game.turn == ISAAC


def test_isaac_and_one_other_living_character_gain_a_truce_which_can_save_a_life():
    night = night_of(ISAAC).do(adjustments.kill, BRUNO).fail(HECTOR)
    assert offered(night) == [(ISAAC, other) for other in (NIEVES, HECTOR, AMPARO, CANDELA)]
    with refused("ability_not_now"):
        night.do(play_ability, ISAAC, BRUNO)
    assert night.do(play_ability, ISAAC, HECTOR).do(cancel_death, HECTOR, HECTOR).truces == [0, 0, 0, 0, 0, 1]


def test_a_card_without_an_effect_is_only_marked_as_used():
    plain = [replace(card, effect="", sharing_effect="") for card in CAST]
    night = night_of(*SEATS, cast=plain).grant(ISAAC, 1)
    assert offered(night) == [(seat,) for seat in SEATS]
    assert offered(night.fail(NIEVES), "cancel_death") == [(NIEVES, ISAAC)]


@pytest.mark.parametrize(
    ("giver", "at_rest", "recalling", "doomed"),
    [
        (NIEVES, {1, 2, 3, 4, 5}, {1, 2, 3, 4, 5}, {1, 2, 3, 4, 5}),
        (HECTOR, set(), set(), set()),
        (AMPARO, set(), set(), {HECTOR, CANDELA}),
        (BRUNO, {AMPARO, CANDELA}, {AMPARO, CANDELA}, {AMPARO, CANDELA}),
        (CANDELA, {0, 1, 3, 5}, {0, 1, 3, 5}, {0, 1, 3, 5}),
        (ISAAC, set(), {NIEVES}, set()),
    ],
)
def test_each_sharing_rule_holds_for_gifts_and_rescues(giver, at_rest, recalling, doomed):
    def receivers():
        return {to for by, to in offered(night, "give_truces") if by == giver}

    night = night_of().grant(giver, 1).grant(AMPARO, 1)
    assert receivers() == at_rest
    night.do(name_time, "01:00")
    assert receivers() == recalling
    night.do(take_thorn).do(strike, [HECTOR, CANDELA])
    assert receivers() == doomed
    saved = {victim for victim, payer in offered(night, "cancel_death") if payer == giver != victim}
    assert saved == doomed & {HECTOR, CANDELA}


def test_isaac_gives_for_a_new_statement_but_not_for_a_look_already_taken():
    night = night_of().grant(ISAAC, 3).do(name_time, "01:00").do(give_truces, ISAAC, NIEVES)
    with refused("gives_to_recall"):
        night.do(look_at_location).do(give_truces, ISAAC, NIEVES)
    wrong = night_of().grant(ISAAC, 1).state("01:00", BRUNO, "Window", "a bell")
    assert wrong.do(give_truces, ISAAC, NIEVES).truces[NIEVES] == 1


@pytest.mark.parametrize(
    ("card", "aims"),
    [
        ({"who": "self"}, [(NIEVES,)]),
        ({"who": "left"}, [(AMPARO,)]),
        ({"who": "right"}, [(ISAAC,)]),
        ({"who": "nobody"}, [()]),
        ({"who": "chosen"}, [(0,), (2,), (3,), (4,), (5,)]),
        ({"who": "left", "effect": "with_you"}, [(NIEVES, AMPARO)]),
        ({"effect": "both_sides"}, [(AMPARO, ISAAC)]),
    ],
)
def test_a_dealt_thorn_strikes_only_as_it_says_unless_the_table_overrules_it(card, aims):
    night = thorn(night_of().do(adjustments.kill, HECTOR), **card)
    assert offered(night, "strike") == [(aim,) for aim in aims]
    [overrule] = actions(night.game, TABLE, "overrule_thorn")
    assert after(night.game, overrule.move(Random(), victims=[BRUNO])(night.game)).fallen == (BRUNO,)


def test_a_thorn_aimed_at_a_neighbour_finds_the_last_one_alive():
    night = night_of().fail(*SEATS[1:])
    assert offered(thorn(night, effect="both_sides"), "strike") == [((NIEVES,),)]


@pytest.mark.parametrize(
    ("effect", "truces", "turn"),
    [("drain", [2, 0, 0], HECTOR), ("strip", [0, 1, 0], HECTOR), ("again", [3, 1, 0], NIEVES)],
)
def test_a_thorn_may_take_truces_or_keep_the_turn(effect, truces, turn):
    night = thorn(night_of().grant(NIEVES, 3).grant(HECTOR, 1), effect=effect).do(strike, [])
    assert (night.truces[:3], night.game.turn) == (truces, turn)


def test_the_last_death_waits_for_a_rescue_and_then_for_a_further_tap():
    night = night_of(NIEVES).fail(*SEATS)
    assert (night.game.stage, offered(night)) == ("doom", [(NIEVES,)])
    for seat in SEATS:
        night.do(accept_death, seat)
    assert (night.game.stage, night.view.face_up) == ("lost", None)
    assert after(night.game, adjustments.revive(night.game, BRUNO)).turn == BRUNO
    assert (night.do(ending.finish).game.result, night.game.score.total) == ("lost", None)


@pytest.mark.slow
def test_random_dealt_games_play_every_ability_and_account_for_every_truce_with_no_adjustment():
    played, results = set(), set()
    moving_on = [move.name for move in MOVES if not move.aside and move.name != "state_line"]
    for seed in range(40):
        rng = Random(seed)
        game, held = replay(open_game(PLAYERS[: 3 + seed % 4], rng, cards=DECK, dealt=True)), 0
        while not game.result:
            listed = [a for a in allowed(actions(game, TABLE, *moving_on)) if not a.aside]
            moves = [(a, a.move(rng, **answers)(game)) for a in listed for answers in a.answers()]
            name = rng.choice(sorted({action.name for action in listed}))
            action, facts = rng.choice([move for move in moves if move[0].name == name])
            before, game = game, after(game, facts)
            held += _minted(before, game, action)
            played.add(action.name)
            assert sum(seat.truces for seat in game.seats) == held
            assert min(seat.truces for seat in game.seats) >= 0
        assert not game.adjustments
        results.add(game.result)
    assert {name for name in played if "ability" in name} == {f"ability_{e}" for e in EFFECTS["character"]}
    assert results == {"won", "lost"}


def _minted(before, game, action):
    """What the cards say that this action adds to the table's Truces."""
    held = {seat: before.seats[seat].truces for seat in before.living}
    if action.name == "strike":
        effect = before.regression.thorn.card.effect
        return -{"drain": sum(map(bool, held.values())), "strip": held[before.turn]}.get(effect, 0)
    if action.name == "verify":
        return game.regression.paid or 0
    if action.name == "ability_revive":
        return -held[action.given["seat"]]
    prices = {"look_at_location": -1, "retry": -1, "cancel_death": -1}
    return (prices | {"ability_sacrifice": 2, "ability_boon": 2}).get(action.name, 0)


def test_a_deal_avoids_the_cards_of_the_last_two_games_where_the_deck_allows():
    rng, recent = Random(3), []
    for _ in range(2):
        game = replay(open_game(PLAYERS[:4], rng, cards=DECK, dealt=True, recent=recent))
        while move := random_move(game, rng):
            game = after(game, move(game))
        assert not any(seen(game) & earlier for earlier in recent)
        recent.insert(0, seen(game))
    night = Night(cards=DECK, dealt=True, recent=recent).explore()
    assert not seen(night.game) & (recent[0] | recent[1])
    fresh = [card for card in DECK if card.kind == "thorn" and f"thorn:{card.title.lower()}" not in recent[0]]
    assert night.game.deal.thorns[0] in fresh != [card for card in DECK if card.kind == "thorn"]


def test_nieves_cannot_ward_off_a_thorn_for_which_a_life_or_a_truce_was_given():
    night = thorn(night_of(NIEVES, BRUNO)).do(strike, [AMPARO, ISAAC])
    assert offered(night, "ability_ward") == [(NIEVES,)]
    assert offered(night.do(play_ability, BRUNO, AMPARO), "ability_ward") == []
    night = thorn(night_of(NIEVES).grant(ISAAC, 2).grant(AMPARO, 1)).do(strike, [AMPARO, ISAAC])
    assert offered(night.do(cancel_death, ISAAC, ISAAC), "ability_ward") == []


def test_candela_keeps_the_turn_that_she_took_when_the_last_verdict_is_contested():
    night = night_of(CANDELA).resolve().do(play_ability, CANDELA).do(contest, "event", False)
    assert night.game.turn == NIEVES
    failed = deepcopy(night).do(take_thorn).do(strike, [])
    assert failed.game.turn == night.do(contest, "event", True).game.turn == CANDELA
    assert night.resolve().game.turn == ISAAC
