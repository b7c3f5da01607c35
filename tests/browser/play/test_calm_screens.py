"""With four players, each screen stays within its count of controls and words, in every language."""

from random import Random

import pytest

from dashboard.shell.i18n import speaking, t
from db.decks.starter import starter_deck
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import exploration, regression
from engine.espinas.setup import open_game
from engine.text import LANGUAGES
from tests.browser.calm import visible_controls, visible_words
from tests.browser.harness import LAPTOP
from tests.db.evenings import Kept, eventful, play
from tests.db.seances import seance
from tests.engine.espinas.night import ANA, PLAYERS


def counts(screen):
    return len(visible_controls(screen.page)), len(visible_words(screen.page))


def within(screen, controls, words=1000):
    found = counts(screen)
    assert found[0] <= controls and found[1] <= words, (found, visible_controls(screen.page), screen.text())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_scene_has_at_most_12_controls_and_100_words_and_the_verifier_and_an_ending_10(
    store, new_screen, lang
):
    screen = new_screen(locale=lang).open()
    for dealt in (False, True):
        deck = (
            {"cards": starter_deck(lang), "dealt": True, "starter": True} if dealt else {"table_deals": True}
        )
        game = log.start(store, ESPINAS, open_game(PLAYERS[:4], Random(1), "normal", **deck))
        for told in range(10):
            if told in (0, 1, 7, 9):
                within(screen.visit(f"/game?id={game}"), 12, 100)
                screen.visit("/more")
            nieves = log.load(store, ESPINAS, game).state.nieves or 0
            play(store, game, exploration.tell_scene, narrator=nieves)
        play(store, game, regression.draw_time, rng=Random(0))
        play(store, game, regression.make_statement, protagonist=nieves)
        within(screen.visit(f"/game?id={game}"), 10)
        if dealt:
            within(screen.press("n"), 10)
    doubt = Kept().explore().state("01:00", ANA, "Widow", "a dull hanging from a wire").save(store)
    within(screen.visit(f"/game?id={doubt}").press("n"), 10)
    for ended in (eventful().save(store), seance(store)):
        within(screen.visit(f"/game?id={ended}"), 10)


def test_with_six_players_the_main_button_is_above_the_fold_of_a_laptop(store, new_screen):
    def nights():
        def told():
            return Kept(6, "normal").explore()

        yield from (Kept(6, "normal"), told(), told().do(regression.name_time, "01:00"))
        yield from (told().state("01:00", ANA), told().state("01:00", 1, "Crypt", "a wig"), told().resolve())
        yield from (told().grant(2, 1).fail(0, 1, 2), told().fail(0), told().resolve_the_rest(), told().win())

    screen = new_screen(locale="fr", size=LAPTOP).open()
    with speaking("fr"):
        for night in nights():
            screen.visit(f"/game?id={night.save(store)}")
            if screen.field(t("espinas.scene.note")).count():
                screen.fill(t("espinas.scene.note"), "Fenêtre, Nieves trouve une poupée brûlée").sees(
                    "poupée"
                ).settle()
            for button in screen.page.locator("[data-primary], .people button").all():
                box = button.bounding_box()
                assert box["y"] + box["height"] <= LAPTOP[1], (night.game.stage, button.inner_text())


def test_the_menu_holds_the_rest_and_closes_on_escape_without_closing_a_panel(store, screen):
    screen.open(f"/game?id={Kept().explore().save(store)}").tap("Rules")
    assert [
        name for name in visible_controls(screen.page) if name.startswith(("Sound", "Dim", "Invite"))
    ] == []
    screen.page.locator("[data-action=menu]").click()
    assert {"Sound", "Invite phones", "Home"} <= set(visible_controls(screen.page))
    screen.page.keyboard.press("Escape")
    assert "Home" not in visible_controls(screen.page)
    assert screen.settle().page.locator("#play").get_attribute("data-panel") == "rules"
