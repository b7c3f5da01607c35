"""A dealt séance on one screen that is passed round, and phones beside the box."""

from playwright.sync_api import expect

from db.games import log
from db.games.spirit import SPIRIT
from tests.browser.harness import sent
from tests.browser.room import fits_the_room
from tests.browser.spirit.steps import LEVEL, PLAYERS, chosen, pick
from tests.dashboard.play.seances import seance, state
from tests.engine.spirit.table import Dealt

MEDIUMS = PLAYERS[1:]
WORD = "Your word, to check and keep (optional)"
READ = "What you read (optional)"
WORDS_A_SECOND, SECONDS_A_TAP, KEYS_A_SECOND = 3.5, 2, 3  # an unhurried newcomer, who reads everything


def test_a_whole_seance_on_paper_with_a_single_screen(new_screen, store):
    screen, read = new_screen(reduced_motion="reduce").open(), 0
    for label in ("Play Spirit without the box", "Begin the séance"):
        if label == "Begin the séance":
            screen.seat(*PLAYERS)
        read += len(screen.tap(label).page.locator(".seance-room, .st-key-page-spirit").inner_text().split())
    screen.tap("I am Bruno").sees("Tap the Question that Ana must answer")
    assert screen.taps == 3  # the figure in docs/spirit.md
    assert read / WORDS_A_SECOND + screen.taps * SECONDS_A_TAP + screen.keys / KEYS_A_SECOND < 120
    game = screen.game_id()
    ghost = state(store, game).cards.ghost

    for number, word in enumerate(("zucchini", "kayak-club", "umlaut")):
        if number:
            screen.tap(f"I am {MEDIUMS[number]}")
        screen.tap(state(store, game).current.offered[1].text).tap("I am Ana").sees(ghost.text)
        if not number:
            screen.tap("Refuse this Question (once a game)").sees("Ana refused that Question").tap(
                "I am Bruno"
            )
            screen.tap(state(store, game).current.offered[0].text).tap("I am Ana")
            screen.fill(WORD, max(ghost.title.split(), key=len)).sees("Too close")
            fits_the_room(screen)
        screen.fill(WORD, word).sees("It is one word").tap("I have my word")
        screen.frames.clear()
        for name in MEDIUMS[:number] + MEDIUMS[number + 1 :]:
            screen.tap(f"I am {name}").sees("Your Requirement").tap("I am ready")
        if not number:
            fits_the_room(screen.refresh().sees("How many hands?"))
            screen.tap("Decide in private instead")
            for name in MEDIUMS:
                screen.tap(f"I am {name}").fill(READ, f"x{word[:3]}")
                screen.tap("Forgotten" if name == "Chloé" else "Fulfilled")
        assert screen.leaked([ghost.text, ghost.vision, word]) == []
        if number:
            screen.tap("3")

    fits_the_room(screen.sees("Which of them is Ana?"))
    assert "Listening needed" not in screen.text()
    place = state(store, game).cards.six.index(ghost) + 1
    screen.page.wait_for_timeout(400)
    screen.page.get_by_role("button", name=f"{place}: {ghost.title}").click()
    screen.sees(f"Did the Triangle stop at {place}?").page.wait_for_timeout(400)
    fits_the_room(screen.tap("We choose this Ghost").sees("Listening value 7"))
    fits_the_room(screen.tap("Spirit, show yourself").sees("The Spirit is free").sees(ghost.text))
    expect(screen.page.locator(".spirit-word")).to_have_text(["zucchini", "kayak-club", "umlaut"])
    expect(screen.page.locator(".reading mark").first).to_have_text("zuc")
    assert screen.page.get_by_role("img", name=ghost.vision).locator("svg").count() == 1
    screen.tap("Play again").sees("How it goes")
    assert chosen(screen.visit("/journey"), "Whose cards?") == "Velada's own Journey"


def test_a_word_left_unsaved_on_the_shared_screen_is_offered_to_nobody_but_the_spirit(screen, store):
    screen.open(f"/game?id={log.start(store, SPIRIT, Dealt().ask().facts)}")
    screen.tap("I am Ana").fill(WORD, "zucchini").sees("It is one word").tap("Hide")
    screen.frames.clear()
    screen.tap("Begin the Answer without waiting").tap("See my cards").tap("I am Bruno")
    expect(screen.field(READ)).to_have_value("")
    assert screen.tap("Hide").tap("Decide in private instead").leaked(["zucchini"]) == []
    assert state(store, screen.game_id()).current.jottings == {0: "zucchini"}


def test_a_game_with_the_box_and_phones_retells_itself(screen, new_phone, store):
    game = seance(store, PLAYERS, dealt=False)
    screen.open(f"/game?id={game}")
    ana, bruno, chloe = (new_phone(screen, name) for name in PLAYERS[:3])
    answer = "Your Answer, to check it and show it at the end"

    ana.tap("The words on your card").fill("Words on the card that might be too close", "sailing").tap("Done")
    ana.fill(answer, "sailor").sees("Too close")
    ana.fill(answer, "lantern").sees("unrelated").tap("Keep this word")
    fits_the_room(bruno.fill(READ, "antler"))
    bruno.tap("Fulfilled")
    chloe.tap("Forgotten").tap("Fulfilled").field("First Exchange").press_sequentially("lan")

    # Iñaki has no phone. The Exchange ends while Chloé is typing, and she loses no letter.
    screen.sees("Requirement of Iñaki").tap("Forgotten").sees("Listening 2 · Forgetting 1")
    chloe.sees("Second Exchange").page.keyboard.type("xtern")
    expect(chloe.refresh().field("First Exchange")).to_have_value("lanxtern")
    sent(chloe)
    screen.tap("A Medium goes home").tap("Iñaki").tap("After the first Exchange")

    for heading, word in (("Second Exchange", "storm"), ("Third Exchange", "")):
        if word:
            ana.sees(heading).fill(answer, word).tap("Keep this word")
        bruno.sees(heading).fill(READ, "strom").tap("Fulfilled")
        chloe.sees(heading).tap("Fulfilled")
    screen.sees("The Revelation")
    assert chosen(screen, "Cards on Forgetting") == "1"
    assert screen.leaked(["lantern", "antler", "lanxtern", "storm"]) == []
    assert bruno.leaked(["lantern", "lanxtern", "storm"]) == ana.leaked(["antler", "lanxtern"]) == []

    pick(screen.tap("Yes"), LEVEL, 4).tap("Give the verdict").sees("6 fulfilled − 1 forgotten = 5")
    expect(screen.page.locator(".spirit-word")).to_have_text(["lantern", "storm", ""])
    expect(screen.page.locator(".reading").filter(has_text="t")).to_have_text(
        ["antler", "lanxtern", "strom", "strom"]
    )
    bruno.sees("Look at the table")
