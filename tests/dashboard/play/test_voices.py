import pytest

from dashboard.play import recorders
from dashboard.play.espinas import voices
from db.sqlite import recordings
from engine.espinas import ending, regression
from engine.espinas.exploration import tell_scene
from tests.dashboard.play.guests import Device
from tests.dashboard.play.screen import Paper
from tests.db.evenings import AWKWARD, Kept
from tests.engine.espinas.night import ANA, BRUNO


def recorded(store, night, *names):
    game = night.save(store)
    for name in names or [f"{time.replace(':', '')}-1700000000000.webm" for time in night.game.times]:
        recordings.append(store.folder, game, name, 0, b"voice")
    return game


def audible(store, night, *names):
    tellings = voices.tellings(store, recorded(store, night, *names), night.view)
    return [telling.time for telling in tellings for _ in telling.sources]


def test_only_a_resolved_scene_is_heard_before_the_ending(store):
    night = Kept().explore()
    assert audible(store, night) == []
    assert audible(store, night.fail().state("01:30", ANA)) == []
    assert audible(store, night.do(regression.verify, location=True, event=True, truces=0)) == ["01:30"]
    assert audible(store, night.do(regression.contest, "event", False)) == []
    assert audible(store, night.do(ending.abandon)) == list(night.game.times)


def test_a_take_that_may_hold_later_scenes_waits_for_the_ending(store):
    night, names = Kept().explore().resolve(), ("0100-1700000000000.webm", "0100-1700000000001-unsure.webm")
    assert audible(store, night, *names) == ["01:00"]
    assert audible(store, night.win(), *names) == ["01:00", "01:00"]


def test_an_abandoned_night_plays_the_scene_that_was_never_saved(store):
    night = Kept().do(tell_scene, ANA, note=AWKWARD).do(ending.abandon)
    html = Paper(
        store, "espinas", recorded(store, night, "0100-1700000000000.webm", "0130-1700000000001.mp4")
    )
    assert (html.page.html.count("data-telling"), "<b>b</b>" in html.page.html) == (2, False)


def test_one_recording_is_deleted_after_a_question_even_while_face_down(store):
    game = recorded(store, Kept().explore())
    table = Paper(store, "espinas", game).tap("Recordings")
    table.send({}, kind="command", name="delete_recording/01:30")
    assert len(recordings.takes(store.folder, game)) == 7
    table.tap("01:30").tap("Yes: Delete it")
    assert "01:30" not in [take.time for take in recordings.takes(store.folder, game)]
    assert len(recordings.takes(store.folder, game)) == 6


def test_every_screen_says_when_the_microphone_is_open(store):
    game = Kept().save(store)
    inviting = Paper(store, "espinas", game).tap("Invite phones")
    screens = [inviting, Paper(store, "espinas", game), Paper(store, "espinas", game, viewer=BRUNO)]
    screens += [Device(store, "not yet seated"), Paper(store, "espinas", Kept().save(store))]
    with recorders.joined(game) as recorder:
        recorders.set_live(recorder, True)
        assert ["Recording" in each.catch_up().text for each in screens] == [True] * 4 + [False]
    assert not any("Recording" in each.catch_up().text for each in screens)


@pytest.mark.parametrize(
    "request_", [{"panel": "voices"}, {"kind": "command", "name": "delete_recording/01:00"}]
)
def test_a_phone_is_offered_no_recording(store, request_):
    game = recorded(store, Kept().explore().win())
    phone = Paper(store, "espinas", game, viewer=BRUNO).send({}, **request_)
    assert ("voice" in phone.page.html, len(recordings.takes(store.folder, game))) == (False, 7)
