import re

import pytest
from playwright.sync_api import expect

from dashboard.shell.addresses import PAGES
from dashboard.shell.i18n import speaking, t
from db.games import journeys
from tests.browser.harness import PHONE
from tests.browser.room import fits_the_room
from tests.browser.spirit.steps import FORGOTTEN, LEFT, LEVEL, NICKNAME, PLAYERS, number, pick, pills, reveal
from tests.db.seances import begin, seance

CARD_WORDS = "Words on the card that might be too close"


def test_a_game_untracked_then_a_game_tracked_and_retold(screen, new_screen):
    screen.open().tap("Play Spirit").tap("Begin the séance").sees("three to six players")
    screen.seat(*PLAYERS[:3]).sees("With three players").sees("Ana draws a Ghost in secret, and may redraw")
    fits_the_room(screen)
    screen.tap("Begin the séance").taps = 0
    reveal(screen, True, left=5, level=3).sees("The Spirit is free").sees("5 cards left on Listening")
    assert screen.taps == 5  # the figure in docs/spirit.md

    names = ("**Ana**", "<b>Bruno</b>", "Chloé", "Iñaki", "Maya", "Théo")
    screen.tap("Play again").seat(*names)
    assert "With three players" not in screen.text()
    screen.tap("Théo").tap("Begin the séance")
    phone = new_screen(size=PHONE).open(f"/game?id={screen.game_id()}")
    screen.tap("**Ana**").sees("**Ana** asks, Théo answers").tap("Refuse the Question").press("4")
    expect(screen.button("Refuse the Question")).to_have_count(0)
    phone.sees("Second Exchange").sees("Listening 4 · Forgetting 1")
    fits_the_room(screen)
    screen.press("h").sees("as soon as any finger lifts")
    fits_the_room(screen)
    screen.press("Escape").press("n").sees("1 Exchange not counted")
    screen.press("z").sees("Second Exchange").press("y").sees("Third Exchange")

    # A Mystic Experience dealt one more Requirement.
    screen.tap("Type other numbers")
    number(screen, "Requirements on Listening (not the bonus)", 6)
    fits_the_room(screen)
    screen.tap("Confirm and end the Exchange").sees("If a finger lifts, the nearest card is the choice")
    screen.tap("Give the verdict").sees("Say whether the Mediums picked").tap("No").tap("The piles")
    pick(pick(screen, FORGOTTEN, 9), LEVEL, 2).sees("6 fulfilled − 9 forgotten leaves 0")
    fits_the_room(screen)
    before = screen.run()
    screen.page.get_by_text("Type other numbers").click()
    number(screen.settle(before), "Requirements on Listening (not the bonus)", 12)
    screen.sees("The base game cannot produce this count")
    fits_the_room(screen)
    screen.tap("Confirm this count").sees("12 fulfilled − 9 forgotten = 3").sees("The wrong card")
    phone.sees("The Spirit is not freed")

    screen.tap("Write the story")
    typed = {"The Question": "What do you hear?", "The word meant": "bells", "<b>Bruno</b> read": "belts"}
    for label, text in typed.items():
        screen.field(label).first.fill(text)
    fits_the_room(screen)
    screen.tap("Done").tap("Add a remark").fill("A few words to remember this game by", "By candlelight")
    screen.tap("Done").refresh().sees("**Ana** asked").sees("bells").sees("belts").sees("By candlelight")
    fits_the_room(screen)
    screen.tap("Undo: remark").tap("Undo: story").tap("Undo: verdict").sees("The Revelation")
    phone.sees("Give the verdict")


def test_nothing_of_spirit_shows_before_its_time(store, screen, new_screen):
    box = journeys.create(store, "Thursdays")
    seance(store, box)
    game = begin(store, box)
    markers = ["zanzibar", "quokka", "xylophone", "marzipan", "kumquat", "jacaranda"]
    other = new_screen()

    def look_everywhere():
        other.frames.clear()
        for page in [*PAGES, f"story?journey={box}"]:
            address = f"{page}?id={game}" if page in ("game", "story") else page.removeprefix("home")
            assert other.visit(f"/{address}").leaked(markers) == [], page

    def stored():
        return [word for word in markers if word.encode() in store.path.read_bytes()]

    # The Spirit's check shows on no other screen, stores only the card's words, and wipes itself.
    other.open(f"/game?id={game}")
    screen.open(f"/game?id={game}").tap("Check an Answer")
    fits_the_room(screen)
    screen.fill("The Answer", "old zanzibar").tap("Check").sees("more than one word")
    screen.fill("The Answer", "quokka").fill(CARD_WORDS, "quokka").tap("Check")
    screen.sees("same family as “quokka”")
    assert screen.leaked(markers) != []
    expect(screen.page.get_by_text("same family as")).to_have_count(0)
    screen.frames.clear()
    assert screen.leaked(markers) == other.leaked(markers) == []
    assert stored() == ["quokka"]
    screen.fill("The Answer", "quokka").tap("Hide and go back").tap("Check an Answer")
    screen.frames.clear()
    assert screen.leaked(markers) == []
    screen.tap("Hide and go back").tap("Bruno").tap("2")
    look_everywhere()

    # Nor does a Revelation that is still being entered.
    screen.tap("Go to the Revelation").tap("Yes").fill(NICKNAME, "xylophone")
    pick(pick(screen, LEFT, 3), LEVEL, 9)
    look_everywhere()

    screen.tap("Give the verdict").tap("Write the story")
    for label, text in (
        ("The Question", "marzipan"),
        ("The word meant", "kumquat"),
        ("Bruno read", "jacaranda"),
    ):
        screen.field(label).first.fill(text)
    screen.tap("Done")
    assert other.open(f"/game?id={game}").leaked(markers) == markers[2:]

    # Undoing the ending turns all of it face down again, though Redo still holds it.
    screen.tap("Undo: story").frames.clear()
    screen.tap("Undo: verdict").frames.clear()
    assert screen.leaked(markers) == []
    assert not pills(screen, LEVEL).locator(":checked").count()
    other.sees("The Revelation")
    look_everywhere()


@pytest.mark.parametrize("lang", ["es", "fr"])
def test_a_journey_game_in_another_language(store, new_screen, lang):
    box = journeys.create(store, "Jueves")
    seance(store, box, right_card=False, ghost="Éloïse")
    screen = new_screen(locale=lang).open("/spirit")
    with speaking(lang):
        fits_the_room(screen.sees("Éloïse"))
        fits_the_room(screen.tap(t("spirit.setup.begin")).tap("3"))
        screen.tap(t("spirit.seance.reveal")).tap(t("common.yes"))
        fits_the_room(pick(pick(screen, t("spirit.left"), 4), t("spirit.level"), 4))
        fits_the_room(screen.tap(t("spirit.revelation.verdict")).sees(t("spirit.fate.beyond")))
        fits_the_room(screen.tap(t("spirit.ending.journey")).sees(t("journey.chart.asked")))
    assert not re.search(r"\b(the|Ghost|Listening)\b", screen.text())
