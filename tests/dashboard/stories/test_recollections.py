"""A Scene beside what was recalled of it. «Word» was left out, and ‹word› was misremembered."""

from dashboard.stories.recollections import passage
from engine.espinas import afterword, ending, exploration, regression, thorns, verdicts
from tests.dashboard.stories.nights import dealt
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, BRUNO, CHLOE

SHOWN = {"": "{}", "missed": "«{}»", "wrong": "‹{}›"}


def sides(night, time="01:00"):
    def shown(lines):
        return ["".join(SHOWN[mark].format(text) for text, mark in each.spans) for each in lines if each.text]

    scene = passage(night.game, time)
    return shown((scene.heading, *scene.written)), shown(scene.beside)


def noted(note, line, **verified):
    night = Kept().do(exploration.tell_scene, ANA, note=note)
    for _ in range(6):
        night.do(exploration.tell_scene, BRUNO)
    night.do(regression.name_time, "01:00").do(regression.make_statement, line=line)
    return night.do(regression.verify, **verified) if verified else night


def test_a_note_has_its_missing_word_marked_and_the_statement_its_wrong_one():
    night = noted(
        "old kitchen, rats eat a wedding cake", "Ana, old kitchen, rats eat a birthday cake", event=False
    )
    assert sides(night.do(thorns.take_thorn)) == (
        ["Old kitchen", "Nieves", "old kitchen, rats eat a «wedding» cake"],
        ["Chloé forgot", "Ana, old kitchen, rats eat a ‹birthday› cake", "Wrong Event"],
    )


def test_a_wrong_place_and_protagonist_are_marked_and_the_right_event_is_not():
    night = noted("laundry, a goat", "Bruno in the library, a goat").do(thorns.take_thorn)
    assert sides(night) == (
        ["«Laundry»", "«Nieves»", "«laundry», a goat"],
        ["Chloé forgot", "‹Bruno› in the ‹library›, a goat", "Wrong Location and protagonist"],
    )


def test_a_note_that_was_reworded_afterwards_still_shows_what_was_missed():
    night = noted("kitchen, a wedding cake", "Ana, kitchen, a birthday cake", event=False)
    night.do(ending.abandon).do(afterword.write_up, ANA, {"01:00": "Something sweet."})
    assert sides(night)[0] == ["Nieves", "Something sweet.", "«wedding» cake"]


def test_typed_cards_show_each_statement_and_mark_only_the_wrong_one():
    night = Kept().explore().grant(CHLOE, 1).state("03:15", BRUNO, "Room 904", "a rusted wooden punch")
    night.do(regression.retry).do(regression.make_statement, BRUNO, location="Room 905", event="metal punch")
    assert sides(night, "03:15") == (
        ["Room «905»", "Héctor", "«metal» punch · rusted · old hammer"],
        [
            "Chloé remembered",
            "Room ‹904›, a rusted ‹wooden› punch",
            "Wrong Location and Event",
            "Room 905, metal punch",
        ],
    )


def test_a_dealt_card_has_its_missing_term_marked_in_its_text():
    night = dealt()
    scene = night.game.scene("01:00")
    first, *_, last = scene.event.key_terms
    told, recalled = sides(night.state("01:00", ANA, scene.location.title, f"{first} and a spoon"))
    assert told[-1] == scene.event.text.replace(last, f"«{last}»") != scene.event.text
    assert recalled[1] == f"{scene.location.title}, {first} and a ‹spoon›"


def test_a_recollection_said_aloud_is_given_no_words():
    night = Kept().explore().state("01:00", BRUNO).do(regression.verify, location=False, event=False)
    assert sides(night.do(thorns.take_thorn)) == (
        ["«Window»", "«Nieves»", "doll · hanging from a wire · broken · burnt", "Fog"],
        ["Chloé forgot", "‹Héctor›", "Wrong Location, protagonist and Event"],
    )
    assert sides(Kept().explore().resolve())[1] == ["Chloé remembered"]
    assert sides(Kept().explore().fail())[1] == ["Chloé forgot", "Gave up"]


def test_words_that_the_table_accepted_are_not_marked():
    night = Kept().explore().state("03:15", BRUNO, "Room 905", "an iron spike").do(thorns.take_thorn)
    assert "‹" in sides(night, "03:15")[1][1]
    told, recalled = sides(night.do(verdicts.correct_verdict, "03:15", {0: {"event": True}}), "03:15")
    assert (told[-1], recalled) == (
        "metal punch · rusted · old hammer",
        ["Chloé remembered", "Room 905, an iron spike"],
    )


def test_a_scene_that_never_came_up_has_nothing_beside_it():
    assert sides(Kept().explore().do(regression.name_time, "01:00").do(ending.abandon))[1] == []


def test_a_long_retelling_is_not_struck_through_for_its_embellishments():
    said = (
        "a cold wind shakes the dusty curtains, a candle gutters, and a rusted punch rolls across the tiles"
    )
    told, recalled = sides(Kept().explore().state("03:15", BRUNO, "Room 905", said), "03:15")
    assert (told[-1], recalled[1]) == ("«metal» punch · rusted · old hammer", f"Room 905, {said}")


def test_a_protagonist_that_the_table_accepted_is_not_marked():
    night = Kept().explore().state("03:15", ANA, "Room 905", "metal punch").do(thorns.take_thorn)
    told, recalled = sides(night.do(verdicts.correct_verdict, "03:15", {0: {"protagonist": True}}), "03:15")
    assert (told[1], recalled[1]) == ("Héctor", "Room 905, metal punch")
