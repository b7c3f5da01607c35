from random import Random
from typing import get_args

import pytest

from db.decks import edits
from db.decks.starter import starter_deck
from db.games import log
from db.games.dealing import recent_cards
from db.games.espinas import ESPINAS
from engine.espinas import regression, thorns
from engine.espinas.cards import Card
from engine.espinas.setup import open_game
from engine.espinas.state import Stage
from engine.text import STORY
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept, eventful
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, PLAYERS

ATTIC, CHAPEL = (Card("location", "grey", title, f"The {title}'s text") for title in ("Attic", "Chapel"))
DOLL = Card("event", "grey", text="A burnt doll", key_terms=("doll",), secondary_terms=("burnt",), hands=1)
BELL = Card("event", "grey", text="A wet bell", key_terms=("bell",), secondary_terms=("wet",), hands=2)
NIEVES = Card("character", title="Nieves", text="Ours", effect="ward")
MAR = Card("character", title="Mar", text="Hers", sharing="Never", effect="boon", sharing_effect="never")


@pytest.fixture
def paper(store):
    deck = edits.create(store, "Ours", "en", [ATTIC, CHAPEL, DOLL, BELL, NIEVES, MAR])
    opening = open_game(PLAYERS[:4], Random(0), "easy", deck=deck.id, table_deals=True)
    return Paper(store, "espinas", log.start(store, ESPINAS, opening))


def state(store, paper):
    return log.load(store, ESPINAS, paper.session.id).state


def correcting(paper, time):
    return paper.tap("Adjust or correct").tap(time).tap("They are looking away: show it")


def test_with_the_box_the_first_narrator_gets_the_decks_nieves_who_can_be_moved(store, paper):
    assert "Whoever was dealt Nieves" in paper.text
    paper.tap("Chloé").tap("Characters and Truces").tap("Chloé").tap("Someone else has Nieves").tap("Bruno")
    game = state(store, paper)
    assert (game.seats[BRUNO].character, game.scenes[0].narrator) == (NIEVES, BRUNO)


def test_naming_a_character_of_the_deck_brings_its_effects_and_rewording_keeps_them(store, paper):
    paper.tap("Characters and Truces").tap("Type this Character's card").fill(name="mar").tap("Save")
    assert state(store, paper).seats[0].character == MAR
    paper.tap("Characters and Truces").tap("Type this Character's card").fill(ability="Reworded").tap("Save")
    card = state(store, paper).seats[0].character
    assert (card.text, card.effect, card.sharing_effect) == ("Reworded", "boon", "never")


@pytest.mark.parametrize(("typed", "effect"), [({}, "boon"), ({"ability": "Flies"}, "")])
def test_a_characters_effect_outlives_a_new_name_but_not_a_new_card(store, paper, typed, effect):
    paper.tap("Characters and Truces").tap("Type this Character's card").fill(name="Mar").tap("Save")
    paper.tap("Characters and Truces").tap("Type this Character's card").fill(name="Marta", **typed).tap(
        "Save"
    )
    assert state(store, paper).seats[0].character.effect == effect


def test_rules_characters_and_adjust_open_at_every_stage(store):
    def stated():
        return Kept().explore().state("01:00", ANA)

    finished = Kept().explore().resolve_the_rest()
    nights = (
        *(Kept(), Kept().explore(), Kept().explore().do(regression.name_time, "01:00"), stated(), finished),
        *(stated().do(regression.verify, location=True, event=right) for right in (True, False)),
        stated().do(regression.verify, location=False, event=False).do(thorns.take_thorn),
        *(Kept().explore().grant(ANA, 1).fail(ANA), Kept().explore().fail(0, 1, 2, 3)),
    )
    assert {night.game.stage for night in nights} == set(get_args(Stage)) - {"ended"}
    for night in nights:
        paper = Paper(store, "espinas", night.save(store))
        for panel in ("Rules", "Characters and Truces", "Adjust or correct"):
            assert f'tabindex="-1">{panel}</h1>' in paper.tap(panel).page.html


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ({"location": "chapel", "terms": "bell"}, (CHAPEL, BELL)),
        ({"terms": "bell", "hands": "0"}, (ATTIC, Card(**{**vars(BELL), "hands": 0}))),
        (
            {"location": "Crypt", "terms": "wig", "secondary": ""},
            (Card("location", "grey", "Crypt"), Card("event", "grey", key_terms=("wig",), hands=1)),
        ),
        ({"note": "Only this"}, (ATTIC, DOLL)),
    ],
)
def test_a_wrongly_picked_card_leaves_nothing_of_itself(store, paper, typed, cards):
    paper.tap("Ana").fill(location="Attic", terms="doll").tap("Bruno")
    assert '<option value="Chapel">' in correcting(paper, "01:30").page.html
    scene = state(store, paper.fill(**typed).tap("Save, and hide it again")).scenes[1]
    assert (scene.location, scene.event) == cards


def test_adjust_stays_open_until_the_table_is_done(store):
    paper = Paper(store, "espinas", Kept().explore().save(store))
    paper.tap("Characters and Truces").tap("Use the ability").tap("+1 Truce").tap("Ana").tap("Nieves dies")
    game = state(store, paper)
    assert [line.reason for line in game.adjustments] == ["The ability of Chloé"] * 2
    assert "your turn to remember" in paper.tap("Done").text


def test_a_player_goes_home_after_a_warning_and_the_others_finish(store):
    paper = Paper(store, "espinas", Kept().explore().save(store))
    assert "no points lost" in paper.tap("Adjust or correct").tap("Chloé goes home").text
    assert "Iñaki, it is your turn" in paper.tap("Yes, go home").text


def test_a_slip_on_the_last_death_shows_no_scene(store):
    paper = Paper(store, "espinas", Kept().explore().fail(0, 1, 2, 3).save(store))
    assert "Room 905" not in paper.page.html
    assert "Room 905" in paper.tap("Turn the story face up").page.html


def test_a_scene_and_a_regression_take_a_long_note_and_a_longer_one_stays_in_its_box(store, paper):
    long = ("One paragraph.\n\n" * 300)[:STORY]
    assert state(store, paper.fill(note=long).tap("Ana")).scenes[0].note == long.strip()
    paper = Paper(store, "espinas", Kept().explore().fail().save(store)).tap("Add a note to the story")
    assert "4000" in paper.fill(note="x" * (STORY + 1)).tap("Save").text.replace(",", "")
    assert state(store, paper.fill(note=long).tap("Save")).regression.note == long.strip()


def test_a_groups_own_games_come_before_those_that_it_shared_with_others(store):
    eventful().save(store)
    for count in (4, 3, 3):
        Kept(count).save(store)
    assert [bool(cards - {""}) for cards in recent_cards(store, PLAYERS[3::-1])] == [
        False,
        True,
        False,
        False,
    ]
    assert recent_cards(store, ["Uma", "Val", "Wen"]) == []


def test_after_a_no_only_those_who_may_give_a_truce_are_offered_and_one_tap_gives_it(store):
    night = Kept().explore().grant(BRUNO, 1).state("01:00", BRUNO, "Crypt", "a wig")
    assert "gives" not in Paper(store, "espinas", night.save(store)).text  # Héctor never does
    paper = Paper(store, "espinas", night.grant(ANA, 1).save(store))
    game = state(store, paper.tap("Ana gives Chloé a Truce").tap("Try again (1 Truce)"))
    assert (game.stage, [seat.truces for seat in game.seats]) == ("statement", [0, 1, 0, 0])


def test_one_who_is_doomed_is_not_led_to_spend_her_truce_on_another(store):
    paper = Paper(store, "espinas", Kept().explore().grant(CHLOE, 1).fail(ANA, CHLOE).save(store))
    assert paper.text.count("Chloé pays a Truce") == 2
    assert [button["label"] for button in paper.page.buttons if "data-primary" in button] == []


def test_only_a_scene_that_is_face_down_warns_before_its_correction(store):
    paper = Paper(store, "espinas", Kept().explore().resolve().save(store))
    assert "location" in paper.tap("Adjust or correct").tap("01:00").page.boxes
    assert paper.tap("Adjust or correct").tap("01:30").page.root["data-panel"] == "warn/correct/01:30"
    assert not paper.page.boxes


def test_a_narrator_takes_another_event_without_leaving_their_cards(store):
    paper = Paper(store, "espinas", Kept(cards=starter_deck("en"), dealt=True).save(store)).tap("Ana")
    first = state(store, paper).deal.events[0]
    paper.fill(note="A draught").tap("Take another Event")
    second = state(store, paper).deal.events[0]
    assert second.key_terms[0] in paper.text and first.key_terms[0] not in paper.text
    scene = state(store, paper.tap("Done: hide the cards")).scenes[0]
    assert (scene.event, scene.note) == (second, "A draught")
