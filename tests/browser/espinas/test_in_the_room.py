import re

import pytest

from dashboard.shell.i18n import speaking, t
from db.decks.starter import starter_deck
from tests.browser.espinas.evening import NIEVES, seated
from tests.browser.room import fits_the_room
from tests.engine.espinas.night import PLAYERS

COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => {
    locks++;
    return Object.assign(new EventTarget(), {
        release() { locks--; this.dispatchEvent(new Event('release')); },
    });
};"""


@pytest.mark.parametrize(("lang", "dealt"), [("en", False), ("fr", True)])
def test_every_screen_of_a_six_player_game_fits_the_room(new_screen, lang, dealt):
    screen = seated(new_screen(locale=lang), players=PLAYERS, cards=starter_deck(lang), dealt=dealt)

    def step(key, **values):
        fits_the_room(screen.tap(t(key, **values)))

    with speaking(lang):
        for scene in range(7):
            if scene < 2:
                fits_the_room(screen)
            screen.tap("Ana")
            if dealt:
                if scene < 2:
                    fits_the_room(screen)
                screen.tap(t("espinas.scene.told"))
        fits_the_room(screen)
        for panel in (
            "common.rules",
            "espinas.characters.title",
            "espinas.characters.type_card",
            "espinas.adjust.title",
        ):
            step(panel)
        screen.tap(t("espinas.adjust.more")).tap(t("espinas.adjust.title")).tap("01:00")
        step("espinas.reveal.go")
        screen.tap(t("common.cancel"))
        step("espinas.draw.draw")
        fits_the_room(screen.tap(NIEVES))
        if dealt:
            step("espinas.reveal.show", verifier="Maya")
        step("espinas.answer.no_both")
        step("espinas.contest.open")
        screen.tap(t("espinas.vote.call", detail=t("espinas.detail.event")))
        step("espinas.reveal.go")
        screen.tap("0")
        step("espinas.wrong.thorn")
        if screen.button(t("espinas.thorn.strike")).count():
            if not dealt:
                screen.touch(re.compile("Bruno"))
            step("espinas.thorn.strike")
        else:  # a dealt Thorn that asks for a choice
            fits_the_room(screen.tap(re.compile("Bruno"), 0))


def test_the_screen_stays_awake_during_a_game_and_the_dimmer_and_language_are_remembered(screen):
    screen.page.add_init_script(COUNT_LOCKS)
    assert "cannot keep the screen awake" not in screen.open("/espinas").text()
    assert screen.page.evaluate("locks") == 0
    seated(screen).page.wait_for_function("locks === 1")
    screen.touch("Dim").page.keyboard.press("b")
    screen.page.locator("html[data-dim='2']").wait_for(state="attached")
    screen.tap("Home").page.wait_for_function("locks === 0")
    screen.tap("ES").sees("Jugar a Espinas").refresh().sees("Jugar a Espinas")
    screen.page.wait_for_function("getComputedStyle(document.documentElement, '::after').opacity === '0.45'")


def test_setup_says_so_where_the_browser_cannot_stay_awake(screen):
    screen.page.add_init_script("delete Navigator.prototype.wakeLock")  # as over plain HTTP on a LAN
    assert "cannot keep the screen awake" in screen.open("/espinas").text()
