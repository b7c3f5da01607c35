import re

import pytest

from dashboard.shell.i18n import speaking, t
from tests.browser.espinas.evening import (
    CHLOE,
    HECTOR,
    INAKI,
    NIEVES,
    answers,
    now,
    play_dealt,
    recall,
    seated,
    state,
    tell,
    truces,
)
from tests.browser.room import fits_the_room


def test_a_full_normal_game_to_a_score_worked_out_from_the_rulebook(screen, server):
    screen.open().tap("Play Espinas").seat("Ana", "Bruno", "Chloé", " ana ").tap("Begin")
    screen.sees("Two players are called").seat("Ana", "Bruno", "Chloé", "Iñaki")
    screen.unfold().tap("We’ll choose now")
    screen.tap("Begin").sees("must be Nieves").select("Ana plays", "Nieves").select("Bruno plays", "Héctor")
    screen.sees("1 Access, 6 grey, 3 black").tap("Begin").sees("That was the night")

    tell(
        screen, NIEVES, "Window", "doll; hanging from a wire", "broken; burnt", 1, "Eyes glint in the corner"
    )
    tell(screen, CHLOE, "Chapel", "silver bell", hands=1)
    for _ in range(7):
        tell(screen, INAKI)
    screen.refresh().sees("The Scene at 03:15")
    tell(screen, HECTOR, "Room 905", "metal punch", "rusted; old hammer", 2, "His laughter")

    # Chloé, left of the last narrator: one hand icon and two secondary terms.
    screen.sees("Chloé, it is your turn").sees("Fifteen years").tap("01:00")
    recall(screen, NIEVES, "the window", "a broken, burnt doll hanging from a wire")
    assert truces(screen) == [0, 0, 3, 0]

    # Iñaki, with two gifts: a look, a partial term, and a retry.
    screen.tap("03:15")
    for _ in range(2):
        screen.tap("Characters and Truces").tap(CHLOE, nth=0).tap("Give Iñaki a Truce")
    screen.tap("Look at the Location (1 Truce)").sees("Room 905")
    assert answers(recall(screen, HECTOR, "room 905", "a punch")) == ["Yes", "Yes", "No"]
    recall(screen.tap("Try again (1 Truce)"), HECTOR, "room 905", "a metallic punch")
    assert truces(screen) == [0, 0, 1, 2]

    # Ana: a doubt, which three of four accept.
    assert answers(recall(screen.tap("01:15"), CHLOE, "chapel", "a silver ball")) == ["Yes", "Yes", "?"]
    screen.tap("I am Chloé: show me").sees("silver bell").tap("Put it to a vote").tap("3")
    screen.sees("How many secondary terms did Ana recall?").tap("None")
    assert truces(screen) == [1, 0, 1, 2]

    # Bruno fails. The server dies with his life in the balance, and then Ana saves him.
    recall(screen.tap("01:30"), INAKI).tap("No, both wrong").tap("Take the Thorn").touch(HECTOR).tap(
        "Continue"
    )
    server.restart()
    screen.refresh().sees("Héctor is about to die").tap("Ana pays a Truce").sees("Héctor was saved")

    # Chloé fails and dies, after one change of mind.
    screen.tap("01:45").tap("Give up, and take a Thorn").touch(CHLOE).fill(
        "How? For the story, if you like", "The lift fell"
    )
    screen.tap("Continue").tap("Chloé pays a Truce").tap("Undo: rescue").tap("Chloé dies")
    assert truces(screen) == [0, 0, 1, 2]

    for player in ("Iñaki", "Ana", "Bruno", "Iñaki", "Ana"):
        recall(screen.sees(f"{player}, it is your turn").tap("Draw a Time"), INAKI).sees(
            "Chloé verifies"
        ).tap("Yes")

    # 8 Scenes x 10, less 2 Thorns x 5, less 1 death x 5.
    screen.tap("Count the score").tap("Undo: ending").sees("Every Time has come up").tap("Redo: ending")
    assert screen.page.locator(".score .total b").inner_text() == "65"
    screen.sees("8 Scenes resolved").sees("2 Thorns activated").sees("1 Character dead").sees("Rank 1 of 1")
    screen.sees("Eyes glint in the corner").sees("The lift fell")
    screen.sees("Ana may tell an epilogue").tap("Write the story").fill("Epilogue", "They burned the doll.")
    fits_the_room(screen.tap("Done"))
    screen.tap(re.compile("Open the story")).page.get_by_text("Why each verdict was given").click()
    assert "“a silver ball”: Yes, by a vote" in screen.text()
    screen.sees("“a silver ball” counts for “silver bell”").tap("Remember")
    fits_the_room(screen)

    story = f"/story?id={screen.game_id()}"
    screen.tap("History").sees("65").open(story).sees("They burned the doll.")
    fits_the_room(screen.tap("More").tap("Wordings").sees("silver bell"))
    screen.tap("Forget").sees("Nothing yet")

    # Next time the same group starts in two taps, and picks the cards that it typed.
    screen.open().tap("Play Espinas").tap("Begin")
    screen.pick("Location", "Window").pick("Key terms", "doll; hanging from a wire")
    fits_the_room(screen)
    game = state(screen.tap("Ana"))
    picked = game.scenes[0]
    assert game.players == ("Ana", "Bruno", "Chloé", "Iñaki")
    assert (picked.location.title, picked.event.secondary_terms, picked.event.hands) == (
        "Window",
        ("broken", "burnt"),
        1,
    )


def test_an_easy_game_with_nothing_typed_costs_one_tap_a_scene_and_three_a_regression(screen):
    seated(screen)
    for _ in range(7):
        tell(screen, NIEVES)
    assert screen.taps == 7
    for _ in range(7):
        screen.tap("Draw a Time").tap(NIEVES).tap("Yes, and 1 Truce")
    assert (screen.taps, screen.keys, sum(truces(screen))) == (28, 0, 7)
    assert screen.tap("Count the score").page.locator(".score .total b").inner_text() == "70"


def test_a_total_loss_played_by_keyboard_is_an_entry_in_the_history(screen):
    seated(screen, players=("Ana", "Bruno", "Chloé"))
    keyboard = screen.page.keyboard
    screen.page.locator(".heading:focus").wait_for()
    for key in ("Tab", "Tab", "Tab", "Enter"):  # past the note and Ana, to the fold
        keyboard.press(key)
    for text in ("Window", "doll", "burnt"):
        keyboard.press("Tab")
        keyboard.type(text)
    for key in ("Tab", "ArrowRight", "ArrowRight", *["Shift+Tab"] * 6):
        keyboard.press(key)
    keyboard.type("Fog")
    screen.settle().page.keyboard.press("Tab")
    scene = state(screen.press("Enter")).scenes[0]
    assert (scene.note, scene.location.title, scene.event.key_terms, scene.event.hands) == (
        "Fog",
        "Window",
        ("doll",),
        2,
    )
    for key in "232323":
        screen.press(key)
    assert len(state(screen.press("z")).scenes) == 6
    screen.press("y").press("n").press("t").sees("A Thorn")
    assert screen.taps == 0
    screen.touch(NIEVES).touch(HECTOR).touch(CHLOE).press("n").sees("Nobody is left")
    screen.press("f").sees("Nobody came out")
    assert not screen.page.locator(".score").count()
    screen.tap("History").sees("Lost")


@pytest.mark.parametrize(("locale", "ending"), [("en-GB", "Dawn"), ("es-AR", "Amanece"), ("fr-FR", "L’aube")])
def test_a_newcomer_with_no_box_plays_a_whole_dealt_game_in_their_language(new_screen, locale, ending):
    screen = new_screen(locale=locale)
    with speaking(locale[:2]):
        fits_the_room(screen.open())
        screen.tap(t("home.no_box")).seat("Ana", "Bruno", "Chloé").sees(t("espinas.starter_unofficial"))
        fits_the_room(screen)
        screen.tap(t("espinas.setup.begin"))
        game, keys = state(screen), screen.keys
        assert (screen.taps, game.mode, game.deck) == (2, "easy", f"starter-{locale[:2]}")
        play_dealt(screen, t).sees(ending)
    assert (screen.taps - 2, screen.keys - keys) == (7 * 2 + 7 * 4 + 1, 0)
    assert screen.page.locator(".score .total b").inner_text() == "70"
    if locale != "en-GB":
        assert not re.search(r"\b(the|to|and|with)\b", screen.page.locator("body").inner_text())
    assert screen.page.locator("html").get_attribute("lang") == locale[:2]


def test_an_ability_with_no_effect_goes_through_adjust_and_a_game_can_be_abandoned_and_deleted(screen):
    seated(screen)
    for _ in range(7):
        tell(screen, NIEVES)
    time = now(screen.tap("Draw a Time"))
    screen.tap("Give up, and take a Thorn").tap("Continue")
    screen.tap("Adjust or correct").fill("Reason, for the story log (optional)", "A charm").tap(
        f"The Thorn of {time} did not activate"
    )
    screen.tap("Characters and Truces").tap("Use the ability").sees("ability used").sees("Now carry out").tap(
        "+1 Truce"
    )
    assert state(screen).adjustments[-1].reason.startswith("The ability of ")
    screen.tap("Home").sees("unfinished").tap("Resume")
    screen.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game").sees(
        "Left unfinished"
    ).sees("A charm")
    address = f"/game?id={screen.game_id()}"
    screen.tap("Delete the game").tap("Yes: Delete the game").sees("was deleted").open(address).sees(
        "not here"
    )
