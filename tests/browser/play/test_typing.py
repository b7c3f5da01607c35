"""Nothing typed is lost without a word, on any page."""

from functools import partial

from playwright.sync_api import expect

from db.decks import edits, library
from db.games import journeys, log, spirit
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas.exploration import tell_scene
from tests.browser.espinas.evening import HECTOR, NIEVES, seated, state, tell
from tests.browser.harness import sent
from tests.browser.spirit.steps import LEFT, LEVEL, NICKNAME, PLAYERS, chosen, pick
from tests.db.evenings import eventful
from tests.db.steps import last_step


def holds(screen, label, text):
    expect(screen.field(label).first).to_have_value(text)
    return screen.settle()


def test_a_scene_outlives_a_reload_an_undo_and_another_screens_move(store, screen):
    seated(screen).fill("Note", "Fog\non the stairs").fill("Key terms", "doll").touch("2").touch("2").touch(
        "3"
    )
    holds(screen.refresh(), "Note", "Fog\non the stairs").tap("Ana").fill("Note", "Next").frames.clear()
    assert screen.tap("Undo: Scene").leaked(["stairs", "doll on"]) == []
    holds(screen.tap("The others are looking away: show them"), "Key terms", "doll").tap("Ana")
    holds(screen, "Note", "Next").touch("1").touch("1")
    assert (state(screen).scenes[0].note, state(screen).scenes[0].event.hands) == ("Fog\non the stairs", 3)
    assert state(tell(screen, HECTOR, note="Rain")).scenes[1].event.hands is None

    game = screen.fill("Note", "Too late").game_id()
    log.play(store, ESPINAS, game, last_step(store, game), partial(tell_scene, narrator=2))
    holds(screen.sees("The Scene at 02:30"), "Note", "")
    assert "Too late" not in screen.text()  # It is of a Scene that is now face down.
    screen.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game")
    screen.tap("Write the story").sees("Too late")


def new_tab(screen):
    address = screen.page.url
    screen.page.close()
    screen.page = screen.context.new_page()
    screen.page.goto(address)
    return screen.settle()


def test_text_on_the_table_and_a_phone_survives_a_closed_tab_a_killed_server_and_the_next_game(
    server, store, screen, new_screen, new_phone
):
    table = tell(seated(screen), NIEVES)
    game, phone = table.game_id(), new_phone(table, "Chloé")
    phone.tap("Type my Character's card").fill("Ability", "She never sl")
    sent(table.fill("Note", "Half a thought")), sent(phone)
    table.context.close()
    server.restart()
    table = holds(new_screen().open(f"/game?id={game}"), "Note", "Half a thought")
    holds(new_tab(phone).tap("Type my Character's card"), "Ability", "She never sl").tap("Cancel")

    # What is typed while the server is down waits in the browser, even through a closed tab.
    server.kill()
    table.fill("Note", "Half a thought, finished").page.close()
    server.start()
    table.page = table.context.new_page()
    holds(table.open(f"/game?id={game}"), "Note", "Half a thought, finished").tap("Chloé")

    table.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game")
    phone.fill("01:30: what happened?", "The lift went down.")
    table.tap("Write the story").fill("Title", "Wire").tap("Done").tap("Play again").tap("Begin")
    sent(new_tab(phone))
    told = log.load(store, ESPINAS, game).state
    assert (told.title, told.scenes[1].note) == ("Wire", "The lift went down.")


def test_the_revelation_and_the_log_outlive_the_rules_and_a_reload_and_the_epilogue_play_again(store, screen):
    game = spirit.start(store, PLAYERS, 0)
    screen.open(f"/game?id={game}").tap("Go to the Revelation").tap("Yes")
    pick(pick(screen, LEFT, 5), LEVEL, 3).fill(NICKNAME, "The diver").settle().tap("Rules").tap("Back")
    assert (chosen(holds(screen.refresh(), NICKNAME, "The diver"), LEFT), chosen(screen, LEVEL)) == ("5", "3")
    screen.tap("Give the verdict").tap("Write the story").field("The word meant").first.fill("bells")
    screen.tap("Rules").tap("Back").tap("Write the story")
    holds(screen.refresh(), "The word meant", "bells").tap("Done")
    assert log.load(store, SPIRIT, game).state.log[0].answer == "bells"

    night = eventful().save(store)
    screen.visit(f"/game?id={night}").tap("Write the story").fill("Epilogue", "They burned the doll.")
    screen.tap("Done").tap("Play again").sees("A night of Espinas")
    assert log.load(store, ESPINAS, night).state.epilogue == "They burned the doll."
    assert "deleted" not in screen.back().sees("Dawn").text()


def test_setup_keeps_its_seats_its_spirit_and_a_typed_experience(store, screen):
    screen.open("/spirit").seat(*PLAYERS).tap("Chloé").enter("Player 1", "Anna").enter("Player 3", "Chloë")
    assert chosen(screen, "Who is the Spirit") == "Chloë"
    screen.unfold().tap("New Journey").fill("Name of the Journey", "Thursdays")
    holds(screen.refresh(), "Name of the Journey", "Thursdays").tap("Begin the Journey")
    screen.tap("Rename or finish").fill("Name of the Journey", "Fridays").tap("Mark it finished")
    assert [(each.name, each.finished) for each in journeys.listing(store)] == [("Fridays", True)]
    screen.tap("Rename or finish").tap("Take it up again").tap("Play the next game").sees("Chloë")
    screen.settle().unfold().fill("Mystic Experience", "One candle").touch("Begin the séance")
    screen.sees("Mystic Experience: One candle")
    assert log.load(store, SPIRIT, screen.game_id()).state.players == ("Anna", "Bruno", "Chloë", "Iñaki")


def test_a_half_typed_card_outlives_escape_and_a_closed_tab_and_is_forgotten_once_saved(store, screen):
    deck = edits.create(store, "Ours", "en", ()).id
    screen.open(f"/decks?deck={deck}").tap("Add a card").fill("Title", "Boiler room").fill(
        "Text", "It ticks."
    )
    screen.page.get_by_role("heading").first.click()
    holds(screen.press("Escape").tap("Add a card"), "Title", "Boiler room")
    holds(new_tab(screen), "Text", "It ticks.").tap("Save")
    assert [(card.title, card.text) for card in library.cards(store, deck)] == [("Boiler room", "It ticks.")]
    assert "ticks" not in screen.stored()


def test_a_past_game_being_typed_outlives_a_reload(screen):
    screen.open("/data").seat("Ana", "Bruno", "Chloé").fill("Remark", "By candlelight")
    holds(holds(screen.refresh(), "Remark", "By candlelight"), "Player 3", "Chloé")
