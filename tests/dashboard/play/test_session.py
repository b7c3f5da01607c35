"""Two screens, one of which has fallen behind."""

import shutil

import pytest

from db.games import journeys, log, spirit
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from tests.dashboard.play.screen import Paper
from tests.db.evenings import eventful
from tests.db.seances import seance
from tests.engine.espinas.night import PLAYERS, opening

ANA, NIEVES, STALE = "Ana", "Nieves (Ana)", "that tap changed nothing"


def two(store, kind, game, panel=""):
    return [Paper(store, kind, game, panel) for _ in range(2)]


@pytest.fixture
def night(store):
    return log.start(store, ESPINAS, opening(mode="easy"))


def test_a_screen_that_slept_through_an_undo_cannot_save_the_old_count(store):
    game = spirit.start(store, PLAYERS[:4], 0)
    table, sleeper = two(store, "spirit", game)
    table.tap("3").tap("3").tap("3")
    assert sleeper.catch_up().fill(right="yes", level="5").page.boxes["forgotten"] == "0"
    table.tap("Undo: Exchange").tap("0")
    assert STALE in sleeper.tap("Give the verdict").text
    assert (sleeper.page.boxes["forgotten"], log.load(store, SPIRIT, game).state.result) == ("3", None)
    assert "not freed" in sleeper.fill(right="yes", level="5").tap("Give the verdict").text


def test_a_reveal_closes_at_any_step_of_another_screen_and_cannot_be_opened_from_an_old_warning(store, night):
    table, phone = two(store, "espinas", night)
    for number in range(7):
        table.fill(location=f"place{number}").tap(ANA)
    table.tap("01:00").tap(NIEVES)
    assert (
        "place0"
        in phone.catch_up().tap("See what was typed, in private").tap("They are looking away: show it").text
    )
    table.tap("Adjust or correct").tap("+1 Truce")
    assert ("place0" in phone.catch_up().page.html, "hidden again" in phone.text) == (False, True)
    phone.tap("See what was typed, in private")
    table.tap("Undo: Truces").tap("Undo: statement").tap("Undo: Time").tap("01:30").tap(NIEVES)
    assert "place" not in phone.tap("They are looking away: show it").text


def test_a_restored_game_at_the_same_step_number_is_another_game(store, night, tmp_path):
    table, sleeper = two(store, "espinas", night)
    table.tap(ANA)
    shutil.copy(store.path, tmp_path / "then.db")
    table.tap("Chloé")
    before = sleeper.catch_up().page.root
    assert sleeper.session.refresh() is None
    shutil.copy(tmp_path / "then.db", store.path)
    assert table.catch_up().tap("Iñaki").page.root["data-step"] == before["data-step"]
    assert sleeper.session.refresh() is not None
    assert STALE in sleeper.tap(ANA).text


def test_two_screens_write_one_seance_log_and_keep_each_others_lines(store):
    game = seance(store)
    first, second = (paper.tap("Write the story") for paper in two(store, "spirit", game))
    first.fill(**{"meant-0": "bells", "read-0-1": "belts"}).tap("Done")
    second.fill(**{"read-0-2": "balls", "asker-1": "2"}).tap("Done")
    one, other, _ = log.load(store, SPIRIT, game).state.log
    assert (one.answer, one.readings[1:3], other.medium) == ("bells", ("belts", "balls"), 2)


def test_two_texts_for_one_box_both_come_back_and_neither_is_saved_over_the_other(store):
    game = seance(store, journeys.create(store, "Thursdays"))
    first, second = (paper.tap("Record the level drawn") for paper in two(store, "spirit", game))
    first.fill(chapter="Cold").tap("Save the level")
    assert "Both texts are in the box" in second.fill(chapter="Dark").tap("Save the level").text
    assert second.shown["chapter"] == "Cold\nDark"
    assert log.load(store, SPIRIT, game).state.level_drawn.chapter == "Cold"
    second.tap("Save the level")
    assert log.load(store, SPIRIT, game).state.level_drawn.chapter == "Cold\nDark"


def test_two_screens_write_different_parts_of_one_story(store):
    game = eventful().save(store)
    first, second = two(store, "espinas", game, "write")
    first.fill(title="Wire", **{"note-01:00": "Fog"}).tap("Done")
    second.fill(epilogue="Dawn came.").tap("Done")
    told = log.load(store, ESPINAS, game).state
    assert (told.title, told.scenes[0].note, told.epilogue) == ("Wire", "Fog", "Dawn came.")
    assert "Dawn came." in second.text


def test_an_ending_is_refreshed_for_its_level_and_for_the_game_begun_next(store):
    game = seance(store, journeys.create(store, "Thursdays"))
    paper, other = two(store, "spirit", game)
    paper.tap("Record the level drawn").fill(ghosts="three").tap("Save the level")
    assert ("“three” is not a number" in paper.text, other.session.refresh()) == (True, None)
    paper.fill(ghosts="3").tap("Save the level")
    assert "3 new Ghosts" in other.session.refresh().html
    spirit.start(store, PLAYERS[:3], 0)
    assert "Another game has begun" in other.session.refresh().html


def test_a_seat_is_refused_another_seats_move(store, night):
    paper = Paper(store, "espinas", night, viewer=1)
    assert "cannot be done" in paper.send({}, kind="move", name="tell_scene narrator=0").text
    assert log.load(store, ESPINAS, night).step == 1


@pytest.mark.parametrize(
    "tap",
    [
        {"kind": "explode"},
        {"kind": "move", "name": "kill seat=9"},
        {"kind": "move", "name": "correct_scene time=01:00"},
        {"kind": "command", "name": "delete"},
        {"kind": "command", "name": "free/Nobody"},
        {"panel": "../../table"},
        {"panel": "key"},
        {"form": {"fields": {"hands": ["2"]}}, "kind": "move", "name": "tell_scene narrator=0"},
    ],
)
def test_a_tap_that_no_screen_would_send_changes_nothing(store, night, tap):
    paper = Paper(store, "espinas", night).tap(ANA)
    assert "The Scene at 01:30" in paper.send({}, **tap).text
    assert log.load(store, ESPINAS, night).step == 2
