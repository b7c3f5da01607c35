"""Correcting a past regression from the shared screen."""

import pytest

from dashboard.api import Espinas
from dashboard.shell.i18n import speaking, t
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import ballots, regression, thorns
from engine.text import LANGUAGES
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, PLAYERS


def two_turns_after_a_wrong_no():
    night = Kept().explore().state("03:15", BRUNO, "Room 905", "a cracked bell").do(thorns.take_thorn)
    return night.do(thorns.strike, [BRUNO]).resolve(1).resolve()


def adjusting(store, night):
    return Paper(store, "espinas", night.save(store)).tap(t("espinas.adjust.title"))


def state(store, screen):
    return log.load(store, ESPINAS, screen.game).state


def test_a_failed_scenes_verdict_is_corrected_after_a_warning_and_a_preview(store):
    screen = adjusting(store, two_turns_after_a_wrong_no()).tap("Correct a verdict").tap("03:15")
    assert "This shows a face-down Scene" in screen.text and "cracked bell" not in screen.page.html
    screen.tap(t("espinas.reveal.go"))
    assert "cracked bell" in screen.text and "metal punch" not in screen.page.html
    screen.fill(**{"event-0": "yes"}).catch_up()
    told = ("will be resolved", "Thorn will be taken back", "Chloé will gain 2", "Héctor will not have died")
    assert [words for words in told if words not in screen.text] == []
    game = state(store, screen.fill(truces="3").tap("Save the correction"))
    assert (game.regressions[0].paid, len(game.living), screen.page.root["data-panel"]) == (3, 4, "")
    assert state(store, screen.send({}, kind="undo")).regressions[0].thorn


def test_a_scene_that_was_given_up_is_corrected_without_naming_its_narrator(store):
    screen = adjusting(store, Kept().explore().fail()).tap("Correct a verdict").tap("01:00")
    assert "No statement was entered" in screen.tap(t("espinas.reveal.go")).text
    screen.fill(**{f"{detail}-0": "yes" for detail in ("location", "protagonist", "event")}).catch_up()
    assert "will be resolved" in screen.text and "as the protagonist" not in screen.text
    assert state(store, screen.tap("Save the correction")).regression.stage == "reward"


def test_a_scene_that_fails_late_goes_on_to_its_thorns_victims(store):
    screen = adjusting(store, two_turns_after_a_wrong_no()).tap("Correct a verdict").tap("01:00")
    assert "will get a skull" in screen.fill(**{"location-0": "no"}).catch_up().text
    assert "The Thorn of 01:00" in screen.tap("Save the correction").text
    assert "Nieves will die" in screen.fill(**{f"victim-{ANA}": "yes"}).catch_up().text
    assert state(store, screen.tap("Save the correction")).regressions[1].thorn.killed == (ANA,)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_wrong_victim_is_swapped_with_no_warning_since_nothing_hidden_is_shown(store, lang):
    with speaking(lang):
        screen = adjusting(store, two_turns_after_a_wrong_no()).tap(t("espinas.victims.title")).tap("03:15")
        assert [word for word in ("Room 905", "metal", "bell") if word in screen.page.html] == []
        screen.fill(**{f"victim-{BRUNO}": "", f"victim-{ANA}": "yes"}).catch_up()
        assert t("espinas.correction.lives", name="Héctor") in screen.text
        assert state(store, screen.tap(t("espinas.adjust.save"))).living == (1, 2, 3)


def test_a_phone_can_neither_open_nor_save_a_correction(store):
    game = two_turns_after_a_wrong_no().save(store)
    phone, step = Paper(store, "espinas", game, viewer=CHLOE), log.load(store, ESPINAS, game).step
    assert "cracked bell" not in phone.send({}, panel="verdicts/03:15").page.html
    for move in ("correct_verdict", "correct_victims"):
        phone.send({"event-0": "yes"}, kind="move", name=f"{move} time=03:15")
    assert log.load(store, ESPINAS, game).step == step


def test_correcting_a_card_after_a_retry_previews_the_refund(store):
    night = (
        Kept().explore().grant(CHLOE, 1).state("03:15", ANA, "Room 905", "metal punch").do(regression.retry)
    )
    screen = adjusting(store, night).tap("03:15").tap(t("espinas.reveal.go"))
    assert "Chloé will get 1 Truce back" in screen.fill(narrator=str(ANA)).catch_up().text


def test_going_home_says_what_becomes_of_the_statement_and_the_vote(store):
    night = (
        Kept().explore().state("01:00", ANA, "Window", "a doll on a string").do(ballots.call_vote, "event")
    )
    game = night.save(store)
    recalling, other = (Paper(store, "espinas", game, f"leave/{seat}").text for seat in (CHLOE, ANA))
    assert "is withdrawn" in recalling and "The vote is called off" in recalling
    assert "is withdrawn" not in other and "Those who stay decide the vote" in other


def test_a_notebook_corrects_victims_and_verdicts():
    game = Espinas(PLAYERS[:4], mode="easy")
    for _ in range(7):
        game.tell("Ana")
    game.draw("01:00")
    game.recall("Ana")
    game.verify(location=True, event=False)
    game.take_thorn()
    game.strike(["Ana"])
    game.draw()
    game.do("correct_victims", time="01:00", victims=["Bruno", "Iñaki"])
    assert list(game.truces) == ["Ana", "Chloé"]
    game.do("correct_verdict", time="01:00", statement=1, event=True, truces=2)
    assert game.truces == {"Ana": 0, "Bruno": 2, "Chloé": 0, "Iñaki": 0}
