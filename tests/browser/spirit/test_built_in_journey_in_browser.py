"""The built-in Journey, on one screen that is passed round."""

from playwright.sync_api import expect

from db.decks import spirit as deck
from db.games import journeys, levels
from tests.browser.room import fits_the_room
from tests.browser.spirit.steps import PLAYERS, chosen, stands_at
from tests.dashboard.play.seances import state
from tests.db.seances import dealt, with_32_ghosts, words_of_levels
from tests.engine.spirit.table import NAMES


def hold_seance(screen, store, right, fulfilled, midway=lambda: None):
    """By taps, from setup to the verdict. Returns the Spirit's Ghost."""
    game = screen.tap("Begin the séance").game_id()
    now = state(store, game)
    names, ghost = now.players, now.cards.ghost
    if now.experience:
        screen.tap(f"I am {names[now.spirit]}").tap("Keep this Ghost")
    for number in range(3):
        screen.tap(f"I am {names[now.mediums[0]]}")
        screen.tap(state(store, game).current.offered[0].text).tap("Begin the Answer without waiting")
        if number == 1:
            midway()
        screen.tap(str(len(names) * fulfilled))
    six = state(store, game).cards.six
    place = (six.index(ghost) + (not right)) % 6
    screen.tap(f"{place + 1}: {six[place].title}").tap("We choose this Ghost").tap("Spirit, show yourself")
    return ghost


def test_a_win_a_half_win_and_a_limbo_with_a_restart(server, new_screen, store, velada):
    screen = new_screen(reduced_motion="reduce").open("/journey").tap("Velada's own Journey")
    screen.fill("Name of the Journey", "Fridays").tap("Begin the Journey").sees(deck.chapter("en", 0).title)
    stands_at(screen, 0, pile=56, waiting=0, beyond=0, limbo=0)
    freed = hold_seance(
        screen.tap("Play the next game").seat(*PLAYERS[:3]), store, right=True, fulfilled=True
    )
    assert screen.sees("The Ghost leaves for the Beyond").leaked(words_of_levels("en", 1)) == []
    screen.tap("Open level 1").sees(deck.chapter("en", 1).title).sees("The Bell")
    assert screen.leaked(words_of_levels("en", 1, 1))
    fits_the_room(screen)

    def restart():
        fits_the_room(screen)
        server.restart()
        expect(screen.refresh().page.locator(".face-up dd")).to_have_count(3)

    assert chosen(screen.tap("Play again").unfold(), "Mystic Experience") == "The Bell"
    waiting = hold_seance(screen, store, right=False, fulfilled=True, midway=restart)
    screen.sees("The Ghost stays among you").tap("Play again").sees(f"“{waiting.title}” has stayed with you")
    lost = hold_seance(screen, store, right=False, fulfilled=False)
    screen.sees("The Ghost is lost in Limbo").tap("See the Journey")

    stands_at(screen, 1, pile=56, waiting=0, beyond=1, limbo=1)
    faces = screen.page.locator(".journey-stop img").evaluate_all(
        "all => all.map(i => i.naturalWidth && i.alt)"
    )
    assert faces == [freed.vision, waiting.vision, lost.vision]
    fits_the_room(screen)
    screen.tap("Read the chronicle").sees(deck.chapter("en", 1).title)
    assert screen.leaked(words_of_levels("en", 2)) == []
    assert velada("doctor")[0] == 0


def test_setup_opens_a_level_left_shut_and_the_eighth_ends_the_story(screen, store):
    lake = journeys.create(store, "Fridays", built_in=True)
    for _ in range(7):
        dealt(store, lake)
        levels.draw(store, lake)
    dealt(store, lake)
    screen.open("/spirit").sees("a level that you have not opened yet")
    assert screen.leaked(words_of_levels("en", 8)) == []
    screen.tap("Open level 8").sees(deck.chapter("en", 8).title).sees("The story is told")
    screen.tap("Mark it finished").sees("Finished")
    assert journeys.load(store, lake).finished


def test_a_small_pile_says_how_many_can_still_play(screen, store):
    lake = journeys.create(store, "Fridays", built_in=True)
    with_32_ghosts(store, lake)
    for _ in range(15):
        dealt(store, lake, "limbo")
    screen.open("/spirit").seat(*NAMES[:5]).sees(
        "The pile holds 17 Ghosts, and 5 players need 18. Up to 4 can play"
    )
    screen.tap("Begin the séance")
    assert journeys.load(store, lake).open_game is None
