"""After the ending: a title, everyone's write-ups at once, and the picture."""

import pytest

from dashboard.play import render
from dashboard.stories import ended, titles
from dashboard.stories.html import article
from db.archive import history, search
from db.games import log
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas import afterword
from tests.dashboard.play.screen import Paper
from tests.dashboard.stories.reading import Read
from tests.db.evenings import Kept, eventful
from tests.db.seances import seance
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI, refused


@pytest.fixture
def game(store):
    return eventful().save(store)


def state(store, game):
    return log.load(store, ESPINAS, game).state


def test_the_title_and_the_epilogue_are_written_with_the_story_and_a_title_is_suggested(store, game):
    table = Paper(store, "espinas", game).tap("Write the story").fill(epilogue="Nobody went back.")
    assert '<option value="Doll at 01:00">' in table.page.html
    assert "too long" in table.fill(title="x" * 81).tap("Done").text
    table.fill(title="The Wire").tap("Done")
    assert (state(store, game).title, state(store, game).epilogue) == ("The Wire", "Nobody went back.")
    assert "Nobody went back." in table.text


def test_an_ending_offers_the_epilogue_to_its_teller_until_there_is_one(store):
    table = Paper(store, "espinas", Kept().explore().win().save(store))
    assert "Ana may tell an epilogue" in table.text
    assert "may tell" not in table.tap("Write the story").fill(epilogue="Dawn.").tap("Done").text


def test_phones_and_the_table_write_up_their_scenes_all_at_once(store, game):
    ana, bruno = (Paper(store, "espinas", game, viewer=seat) for seat in (ANA, BRUNO))
    table = Paper(store, "espinas", game).tap("Write the story")
    assert list(ana.page.boxes) == ["place-01:00", "note-01:00", "note-02:45"]
    ana.fill(
        **{"note-02:45": "A scream.\n\nThen nothing.", "note-01:00": "Thick fog", "place-01:00": "Skylight"}
    )
    bruno.fill(**{"note-01:30": "Wet steps"})
    table.fill(**{"note-02:30": "A bell"})
    score = state(store, game).score
    for screen in (ana, table, bruno):
        screen.pause()
    after = state(store, game)
    notes = ["Thick fog", "Wet steps", "", "A bell", "A scream.\n\nThen nothing.", "", ""]
    assert ([scene.note for scene in after.scenes], after.score) == (notes, score)
    assert [scene.location.title for scene in after.scenes[:2]] == ["Skylight", ""]
    assert "Wet steps" in table.catch_up().tap("Done").text


def test_two_screens_in_one_box_lose_neither_text(store, game):
    phone = Paper(store, "espinas", game, viewer=CHLOE).fill(**{"note-02:30": "Mine"})
    Paper(store, "espinas", game, "write").fill(**{"note-02:30": "Ours"}).pause()
    assert phone.pause().shown["note-02:30"] == state(store, game).scene("02:30").note == "Ours\nMine"


def test_a_write_up_is_saved_on_the_way_to_the_next_game(store, game, monkeypatch):
    phone = Paper(store, "espinas", game, viewer=INAKI).fill(**{"note-03:00": "Half a thought"})
    monkeypatch.setattr(render, "next_game", lambda *_: "/game?id=next")
    phone.catch_up().press(next(button for button in phone.page.buttons if button["data-action"] == "join"))
    assert state(store, game).scene("03:00").note == "Half a thought"


def test_a_seat_writes_up_only_its_own_scenes_and_only_afterwards(store, game):
    phone = Paper(store, "espinas", game, viewer=INAKI).fill(**{"note-03:00": "Mine"})
    phone.send({"note-01:00": "Not mine"}, kind="move", name="write_up seat=0")
    assert state(store, game).scene("01:00").note == "Fog on the stairs"
    with refused("not_their_scene"):
        eventful().do(afterword.write_up, INAKI, {"01:00": "Not mine"}, {})
    with refused("told_no_scene"):
        Kept().explore().win().do(afterword.write_up, INAKI, {}, {})
    with refused("not_now"):
        Kept().explore().do(afterword.write_up, ANA, {"01:00": "Too soon"}, {})


def test_writing_the_story_reaches_the_note_of_a_regression(store, game):
    Paper(store, "espinas", game, "write").fill(**{"later-03:15": "She shook as she said it."}).tap("Done")
    assert "She shook as she said it." in Paper(store, "espinas", game).text


def test_a_phone_gets_the_picture_in_the_page_and_only_once_the_game_has_ended(store, game):
    assert (
        'src="data:image/png;base64,iVBOR'
        in Paper(store, "espinas", game, viewer=ANA).tap("Make a picture to share").page.html
    )
    playing = Paper(store, "espinas", Kept().explore().save(store), viewer=ANA)
    assert "image/png" not in playing.send({}, kind="show", panel="picture").page.html


def test_a_seance_is_titled_and_written_up_and_is_then_found_by_those_words(store):
    game = seance(store, ghost="The Bride")
    table = Paper(store, "spirit", game).tap("Write the story").fill(account="The <b>candle</b> guttered.")
    assert 'placeholder="The Bride"' in table.page.html
    assert "too long" in table.fill(title="x" * 81).tap("Done").text
    Read(table.fill(title="Wet  veil").tap("Done").page.html).in_order("Wet veil The <b>candle</b> guttered.")
    assert titles.title(history.entry(store, game)) == "Wet veil"
    Read(article(ended.tale(store, game))).in_order("Wet veil", "<b>candle</b> guttered.", "The Bride")

    def found():
        return [search.search(store, word).total for word in ("veil", "guttered", "bride")]

    assert found() == [1, 1, 1]
    table.tap("Undo: story")
    assert (found(), titles.title(history.entry(store, game))) == ([0, 0, 1], "The Bride")
    table.tap("Write the story").tap("Bring them back")
    assert found() == [1, 1, 1]


def test_two_screens_keep_each_others_part_of_a_seances_story(store):
    game = seance(store)
    table, phone = Paper(store, "spirit", game, "log"), Paper(store, "spirit", game, "log", viewer=1)
    table.fill(title="Wet veil").tap("Done")
    phone.fill(account="It rained.", **{"meant-0": "bells"}).tap("Done")
    told = log.load(store, SPIRIT, game).state
    assert (told.title, told.account, told.log[0].answer) == ("Wet veil", "It rained.", "bells")
