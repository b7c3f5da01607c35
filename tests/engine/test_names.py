import pytest

from engine.seats import player_name, seat_players
from tests.engine.espinas.night import refused


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u2060", "\u3164", "\u2800\ufe0f", "\xad\ufeff\u200e"])
def test_a_name_in_which_nothing_can_be_seen_is_empty(name):
    with refused("empty_name"):
        player_name(name)


@pytest.mark.parametrize(
    "name", ["Ana\u200b", "A\u200dna", "\u200e Ana", "An\xada", "Ana\ufe0f", "Ana \u3164"]
)
def test_invisible_characters_do_not_make_another_player(name):
    assert player_name(name) == "Ana"
    with refused("same_name"):
        seat_players(["Ana", "Bruno", name])


@pytest.mark.parametrize(
    "name",
    ["Ana \U0001f469\u200d\U0001f680", "Léa \u2764\ufe0f", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"],
)
def test_those_that_shape_an_emoji_or_a_script_stay_but_make_no_second_player_either(name):
    assert player_name(name) == name
    with refused("same_name"):
        seat_players([name, "Bruno", f"{name}\u200d"])
