"""Half-typed text is kept on the server, and is as secret as what it will become."""

import pytest

from db.games import log
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.espinas import regression
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import seance as start_seance
from tests.db.evenings import Kept, eventful
from tests.db.seances import seance
from tests.engine.espinas.night import ANA, CHLOE, PLAYERS, opening

SHOW, WRITE = "The others are looking away: show them", "Write the story"


@pytest.fixture
def game(store):
    return log.start(store, ESPINAS, opening(mode="easy"))


def state(store, game):
    return log.load(store, ESPINAS, game).state


def notes(store, game):
    return [scene.note for scene in state(store, game).scenes]


def correcting(table, time):
    return table.tap("Adjust or correct").tap(time).tap("They are looking away: show it")


@pytest.mark.parametrize("seat", [None, ANA])
def test_a_draft_outlives_its_tab_and_the_server_and_is_gone_once_saved(store, game, seat):
    Paper(store, "espinas", game, viewer=seat).fill(note="Fog on the st").pause().close()
    restarted = Store(store.folder)
    screen = Paper(restarted, "espinas", game, viewer=seat)
    assert screen.shown["note"] == "Fog on the st"
    screen.tap("Ana" if seat is None else "Save the Scene")
    with restarted.read() as session:
        assert session.connection().exec_driver_sql("SELECT count(*) FROM draft").scalar() == 0
    assert notes(store, game) == ["Fog on the st"]


def test_two_shared_screens_do_not_type_over_each_other_and_the_ending_offers_what_was_not_used(store, game):
    table, tablet = Paper(store, "espinas", game), Paper(store, "espinas", game)
    tablet.fill(note="Too late").pause()
    assert "Too late" not in str(table.catch_up().answer)
    table.fill(note="Fog").tap("Ana")
    assert "Too late" not in str(tablet.catch_up().answer)
    assert "Too late" not in str(tablet.tap("Undo: Scene").answer)
    table.catch_up().send({}, kind="move", name="abandon")
    assert "Too late" in table.tap(WRITE).text


def test_undo_shows_no_scene_until_asked_and_each_note_comes_back_with_its_scene(store, game):
    table = Paper(store, "espinas", game)
    told = [f"Room {number}, secret{number}" for number in range(7)]
    for note in told:
        table.fill(note=note).tap("Ana")
    for _ in told:
        assert "secret" not in str(table.tap("Undo: Scene").answer)
    assert (table.tap(SHOW).shown["note"], "secret1" in str(table.answer)) == (told[0], False)
    table.tap("Ana").tap("Bruno").fill(note="Another").tap("Bruno").tap("Discard them").tap("Bruno")
    assert notes(store, game) == [told[0], told[1], "Another", ""]


def test_an_undone_scene_keeps_its_cards_and_its_tapped_words(store, game):
    table = Paper(store, "espinas", game).fill(note="Window, a burnt doll", hands="2").catch_up()
    table.fill(**{"word-burnt": ""}).tap("Ana")
    before = state(store, game).scenes
    table.tap("Undo: Scene").tap("Ana")
    assert (state(store, game).scenes, before[0].flipped) == (before, ("burnt",))


def test_redo_leaves_no_draft_behind(store, game):
    table = Paper(store, "espinas", game).fill(note="Fog").tap("Ana").tap("Undo: Scene").tap("Redo: Scene")
    table.send({}, kind="move", name="abandon")
    assert "never used" not in table.tap(WRITE).text


def test_a_statement_dropped_by_undo_is_offered_when_its_time_comes_back(store):
    table = Paper(store, "espinas", Kept().explore().save(store))
    table.tap("01:30").fill(line="Nieves, the crypt, a wig").catch_up().tap("Check it")
    table.tap("Undo: statement").tap("Undo: Time")
    assert table.tap("02:00").shown["line"] == ""
    assert table.tap("Undo: Time").tap("01:30").shown["line"] == "Nieves, the crypt, a wig"


def test_a_scene_typed_on_a_phone_that_then_locks_is_saved_when_the_table_plays_on(store, game):
    table, phone = Paper(store, "espinas", game), Paper(store, "espinas", game, viewer=ANA)
    phone.fill(note="Window, a doll").pause().sleep()
    assert ("kept face down" in table.catch_up().text, "doll" in table.page.html) == (True, False)
    table.tap("Ana")
    assert notes(store, game) == ["Window, a doll"]


def test_half_a_statement_on_a_phone_is_not_judged_when_its_player_speaks_instead(store):
    game = Kept().explore().do(regression.name_time, "01:00").save(store)
    Paper(store, "espinas", game, viewer=CHLOE).fill(line="cellar, a d").pause().sleep()
    Paper(store, "espinas", game).tap("Nieves (Ana)")
    assert state(store, game).regression.attempts[0].statement.words == ""


def test_a_correction_is_shown_again_only_behind_its_warning_and_cancel_discards_it(store):
    table = Paper(store, "espinas", Kept().explore().save(store))
    correcting(table, "01:00").fill(note="A private word").tap("Rules")
    assert "private" not in str(table.answer) + str(table.tap("Back").answer)
    assert correcting(table, "01:00").shown["note"] == "A private word"
    assert correcting(table.tap("Cancel"), "01:00").shown["note"] != "A private word"


def test_a_cancelled_correction_of_a_result_is_not_saved_with_the_next(store):
    game = seance(store)
    table = Paper(store, "spirit", game).tap("Correct the result").fill(right="no").pause().tap("Cancel")
    table.tap("Correct the result").fill(ghost="The diver").tap("Save the correction")
    assert log.load(store, SPIRIT, game).state.result == "won"


def test_the_story_saves_itself_and_a_space_at_a_pause_is_no_second_writer(store):
    game = eventful().save(store)
    table = Paper(store, "espinas", game, "write").fill(title="The ").pause()
    table.was, table.typed = (
        {"title": "The "},
        {"title": "The Wire"},
    )  # as the browser holds it while in the box
    table.pause().close()
    assert state(store, game).title == "The Wire"


def test_readings_that_were_only_typed_reach_the_log_when_the_table_ends_the_exchanges(store):
    game = start_seance(store, PLAYERS[:4], dealt=False)
    table, bruno = Paper(store, "spirit", game), Paper(store, "spirit", game, viewer=1)
    bruno.fill(**{"jot-0": "lantern"}).pause().sleep()
    assert "lantern" not in str(table.catch_up().tap("2").answer)
    assert "Undo: Exchange" in table.text
    table.tap("Go to the Revelation").fill(right="yes", left="5", level="3").tap("Give the verdict")
    assert log.load(store, SPIRIT, game).state.log[0].readings[1] == "lantern"


def test_a_draft_of_a_deleted_game_goes_with_it(store, game):
    Paper(store, "espinas", game).fill(note="Fog").pause()
    log.delete(store, game)
    with store.read() as session:
        assert session.connection().exec_driver_sql("SELECT count(*) FROM draft").scalar() == 0


def test_a_story_that_was_undone_with_its_ending_is_offered_again_in_full(store):
    game = Kept().explore().win().save(store)
    table = Paper(store, "espinas", game, "write").fill(title="The", epilogue="Dawn.").pause()
    table.fill(title="The Wire", **{"note-01:00": "Thick fog"}).tap("Done")
    Paper(store, "espinas", game, viewer=ANA).fill(**{"note-01:30": "From a phone"}).pause()
    table.catch_up().tap("Undo: write-up").tap("Undo: writing").tap("Undo: writing").tap("Undo: ending")
    assert "Thick fog" not in str(table.answer)
    table.tap("Count the score").tap(WRITE).tap("Bring them back").tap("Bring them back")
    assert (state(store, game).title, state(store, game).epilogue) == ("The Wire", "Dawn.")
    assert notes(store, game)[:2] == ["Thick fog", "From a phone"]


def test_an_undone_seance_log_is_offered_again(store):
    game = seance(store)
    table = Paper(store, "spirit", game, "log").fill(**{"meant-0": "bells"}).tap("Done").tap("Undo: story")
    table.tap("Write the story").tap("Bring them back")
    assert log.load(store, SPIRIT, game).state.log[0].answer == "bells"
