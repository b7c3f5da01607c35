"""Screens that follow, sleep, and write at once."""

from playwright.sync_api import expect

from db.games import log, spirit
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from tests.browser.espinas.evening import NIEVES
from tests.browser.harness import PHONE
from tests.browser.spirit.steps import FORGOTTEN, LEVEL, PLAYERS, chosen, pick
from tests.db.evenings import Kept, eventful

REMARK = "A few words to remember this game by"


def test_a_sleeper_wakes_to_the_true_count_then_both_write_and_it_follows_to_the_next_game(store, new_screen):
    game = spirit.start(store, PLAYERS, 0)
    table, phone = (new_screen(**size).open(f"/game?id={game}") for size in ({}, {"size": PHONE}))
    table.tap("3").tap("3").tap("3")
    pick(phone.sees("The Revelation").settle().tap("Yes"), LEVEL, 5).sleep()
    assert chosen(phone, FORGOTTEN) == "0"
    table.tap("Undo: Exchange").tap("0")
    phone.tap("Give the verdict").sees("that tap changed nothing").wake()
    assert (chosen(phone, FORGOTTEN), log.load(store, SPIRIT, game).state.result) == ("3", None)
    pick(phone.tap("Yes"), LEVEL, 5).tap("Give the verdict")
    # On a phone the button was far down the form, and the verdict is at the top.
    expect(phone.page.get_by_role("heading", name="The Spirit is not freed")).to_be_in_viewport(ratio=1)

    for screen, label, text in ((table, "The word meant", "bells"), (phone, "Bruno read", "belts")):
        screen.sees("not freed").settle().tap("Write the story").field(label).first.fill(text)
    table.tap("Done")
    expect(phone.field("The word meant").first).to_have_value("bells")
    phone.settle().tap("Done").sees("bells").sees("belts")

    for screen, text in ((table.sees("belts"), "Cold"), (phone, "Dark")):
        screen.settle().tap("Add a remark").fill(REMARK, text)
    expect(phone.field(REMARK)).to_have_value("Cold\nDark")
    table.tap("Done"), phone.tap("Done")
    assert log.load(store, SPIRIT, game).state.notes == "Cold\nDark"

    table.sees("Dark").settle().tap("Play again").tap("Begin the séance")
    assert phone.sees("hears a Question").game_id() == table.game_id() != game

    # Back meets the setup, which offers the open game, and then the ending, which stays put.
    table.back().sees("Spirit, unfinished").back().sees("The Spirit is not freed").sees(
        "Another game has begun"
    )
    assert table.game_id() == game
    table.tap("Go to it").sees("hears a Question")


def test_a_reveal_closes_when_another_screen_moves_and_the_story_keeps_both_screens_words(store, new_screen):
    game = Kept().explore().save(store)
    table, phone = (new_screen(**size).open(f"/game?id={game}") for size in ({}, {"size": PHONE}))
    table.tap("01:00").tap(NIEVES)
    phone.sees("verifies").settle().tap("See what was typed, in private")
    expect(phone.page.locator(".action .warning")).to_be_in_viewport(ratio=1)
    phone.tap("They are looking away: show it").sees("hanging from a wire").frames.clear()
    table.tap("Adjust or correct").tap("+1 Truce")
    assert phone.sees("hidden again").leaked(["hanging from a wire"]) == []

    story = eventful().save(store)
    for screen, label, text in ((table, "Title", "Wire"), (phone, "Epilogue", "Dawn came.")):
        screen.visit(f"/story?id={story}").tap("Write the story").fill(label, text)
    table.tap("Done").sees("Wire")
    expect(phone.field("Title")).to_have_value("Wire")
    phone.settle().tap("Done")
    told = log.load(store, ESPINAS, story).state
    assert (told.title, told.epilogue) == ("Wire", "Dawn came.")
    phone.sees("Dawn came.")


def test_ending_a_game_while_a_later_one_is_unfinished_stays_at_its_verdict(store, screen):
    game = Kept().explore().resolve_the_rest().save(store)
    spirit.start(store, PLAYERS, 0)
    screen.open(f"/game?id={game}").tap("Count the score").sees(
        "Another game has begun"
    ).page.wait_for_timeout(700)
    assert screen.sees("Dawn").game_id() == game


def test_back_from_a_game_of_espinas_meets_a_setup_that_offers_it(screen):
    game = screen.open("/espinas").seat("Ana", "Bruno", "Chloé").tap("Begin").game_id()
    assert screen.back().sees("Espinas, unfinished").tap("Resume").game_id() == game
