from random import Random

import pytest

from db.decks.starter import starter_deck
from engine.espinas import adjustments
from engine.espinas.cards import Card
from engine.espinas.corrections import correct_scene
from engine.espinas.exploration import dealt_cards, tell_scene
from engine.espinas.replay import replay
from engine.espinas.setup import Pile, describe_character, lacking, open_game, piles
from engine.text import NAME, STORY
from tests.engine.espinas.night import ANA, BRUNO, CAST, CHLOE, INAKI, PLAYERS, ROOM, Night, refused


@pytest.mark.parametrize("count", [0, 2, 7])
def test_a_game_takes_three_to_six_players(count):
    with refused("player_count"):
        open_game([f"P{number}" for number in range(count)], Random(0))


def test_case_and_outer_spaces_do_not_make_a_name_different():
    with refused("same_name"):
        open_game(["Chloé", "Ana", " CHLOE\u0301 "], Random(0))


def test_names_and_notes_have_limits():
    assert open_game(["x" * NAME, "b", "c"], Random(0))[0].players[0] == "x" * NAME
    with refused("too_long"):
        open_game(["x" * (NAME + 1), "b", "c"], Random(0))
    with refused("too_long"):
        Night().do(tell_scene, ANA, note="x" * (STORY + 1))


def test_normal_has_each_quarter_hour_and_easy_has_seven_times():
    assert " ".join(Night().game.times) == "01:00 01:15 01:30 01:45 02:00 02:15 02:30 02:45 03:00 03:15"
    assert " ".join(Night(mode="easy").game.times) == "01:00 01:30 02:00 02:30 02:45 03:00 03:15"


@pytest.mark.parametrize(("mode", "counts"), [("normal", [1, 6, 3, 7, 3, 10]), ("easy", [1, 3, 3, 4, 3, 7])])
def test_the_decks_are_built_as_the_rulebook_says(mode, counts):
    assert [pile.count for pile in piles(mode)] == counts


def test_dealt_characters_always_include_nieves_in_any_seat():
    games = [replay(open_game(PLAYERS[:3], Random(seed))) for seed in range(40)]
    assert {game.nieves for game in games} == {0, 1, 2}
    assert {any(seat.character.title == "Héctor" for seat in game.seats) for game in games} == {True, False}


def test_the_tables_deal_needs_nieves_and_no_character_twice():
    with refused("nieves_missing"):
        open_game(PLAYERS[:3], Random(0), characters=CAST[1:4])
    with refused("same_character"):
        open_game(PLAYERS[:3], Random(0), characters=[*CAST[:2], Card("character", title="hector")])
    with refused("nieves_missing"):
        Night().do(describe_character, ANA, "Someone else")


def test_a_character_never_typed_goes_by_its_players_name():
    night = Night()
    assert [seat.name for seat in night.view.seats] == ["Nieves", "Héctor", "Chloé", "Iñaki"]
    assert night.do(describe_character, CHLOE, "Olga", "Sees", "Left only").view.seats[CHLOE].name == "Olga"


def test_everyone_starts_with_no_truces():
    assert Night().truces == [0, 0, 0, 0]


def test_nieves_narrates_first():
    with refused("nieves_first"):
        Night().do(tell_scene, BRUNO)


def test_the_narrator_is_never_rotated_and_may_be_anyone():
    night = Night().do(tell_scene, ANA)
    assert night.view.turn is None
    night.do(tell_scene, INAKI).do(tell_scene, INAKI)
    assert [scene.narrator for scene in night.game.scenes] == [ANA, INAKI, INAKI]


def test_the_first_location_is_an_access_and_the_last_three_scenes_are_black():
    scenes = Night().explore().game.scenes
    assert [scene.location.kind for scene in scenes] == ["access", *["location"] * 9]
    assert [scene.event.colour for scene in scenes] == ["grey"] * 7 + ["black"] * 3


def test_nobody_dies_in_the_exploration():
    with refused("no_death_yet"):
        Night().do(adjustments.kill, ANA)


def test_a_saved_scene_can_be_corrected():
    night = Night().explore().do(correct_scene, "01:15", narrator=CHLOE, location=ROOM, note="Mended")
    scene = night.game.scene("01:15")
    assert (scene.narrator, scene.location.title, scene.note) == (CHLOE, "Room 905", "Mended")


def test_correcting_the_last_narrator_moves_the_first_turn():
    assert Night().explore().do(correct_scene, "03:15", narrator=INAKI).game.turn == ANA


@pytest.mark.parametrize("mode", ["normal", "easy"])
def test_velada_deals_an_access_then_grey_then_three_black_with_no_card_twice(mode):
    game = Night(mode=mode, cards=starter_deck("en"), dealt=True).game
    grey = len(game.times) - 3
    assert game.deal.locations[0].kind == "access"
    assert [card.colour for card in game.deal.locations[1:]] == ["grey"] * (grey - 1) + ["black"] * 3
    assert [card.colour for card in game.deal.events] == ["grey"] * grey + ["black"] * 3
    assert len({*game.deal.locations, *game.deal.events, *game.deal.thorns}) == 3 * len(game.times)


def test_a_dealt_location_preselects_the_next_narrator():
    night, seen = Night(cards=starter_deck("en"), dealt=True), set()
    for _ in range(9):
        location, _ = dealt_cards(night.game)
        night.do(tell_scene, ANA)
        assert night.view.turn == {"left": BRUNO, "right": INAKI, "self": ANA, "chosen": None}[location.who]
        seen.add(location.who)
    assert len(seen) > 1


def test_an_incomplete_deck_says_what_it_lacks():
    cards = [card for card in starter_deck("en") if (card.kind, card.colour) != ("event", "black")]
    assert lacking(cards, "easy") == (Pile("event", "black", 3),)
    with refused("cannot_deal"):
        Night(cards=cards, dealt=True)


def test_a_dealt_character_goes_to_the_player_who_has_its_name():
    for seed in range(20):
        players = ("isaac", "Ana", "Nieves", "Chloé", "Bruno", "Maya")
        [opened] = open_game(players, Random(seed), cards=starter_deck("en"))
        names = [card.title for card in opened.characters]
        assert (names[0], names[2], names[4], len(set(names))) == ("Isaac", "Nieves", "Bruno", 6)
