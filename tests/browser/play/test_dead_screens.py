"""A screen that was away comes back by itself, and says so meanwhile."""

import sys
import time

from playwright.sync_api import expect

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from tests.browser.espinas.evening import CHLOE, NIEVES, seated, state, tell
from tests.browser.harness import Screen, Server
from tests.browser.relay import Relay
from tests.browser.test_reaching_it import printed_key
from tests.db.evenings import eventful
from tests.db.seances import begin

EXPIRY = 2  # seconds after which the test's Streamlit forgets a browser, where the real one takes 120
FORGETFUL = f"""
from dashboard import cli
from dashboard.server import launch
settings = launch._settings
launch._settings = lambda: settings() | {{"server.disconnectedSessionTTL": {EXPIRY}}}
cli.main()
"""
NO_STORAGE = """for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get() { throw new DOMException('Denied', 'SecurityError'); } });"""


def says(screen, words):
    expect(screen.page.locator(".connection:visible")).to_contain_text(words, use_inner_text=True)


def test_after_streamlit_forgets_a_browser_every_page_works_at_the_first_tap(tmp_path, new_screen):
    store = Store(tmp_path / "own")
    story, seance = eventful().save(store), begin(store)
    with Server(store.folder, command=(sys.executable, "-c", FORGETFUL)) as server, Relay(server) as relay:
        table = tell(seated(new_screen(via=relay)), NIEVES).fill("Note", "Half a thought")
        writer = new_screen(via=relay).open(f"/game?id={story}&panel=write").fill("Title", "Wire")
        setup = new_screen(via=relay, locale="fr").open("/journey").fill("Nom du Voyage", "Jeudi")
        follower = new_screen(via=relay, locale="es").open(f"/game?id={seance}")
        relay.cut()
        for screen, words in ((table, "out of reach"), (setup, "injoignable"), (follower, "No hay conexión")):
            says(screen, words)
        time.sleep(EXPIRY + 1)
        assert "Connect" not in setup.page.locator("body").inner_text()
        table.page.keyboard.type(", then")  # the cursor is where it was left
        table.fill("Location", "Attic")
        new_screen(via=server).open(f"/game?id={seance}").tap("Next Exchange")
        relay.mend()
        for screen in (table, writer, setup, follower):
            expect(screen.page.locator(".connection:visible")).to_have_count(0)
        scene = state(table.settle().tap("Bruno")).scenes[1]
        assert (scene.note, scene.location.title) == ("Half a thought, then", "Attic")
        writer.settle().tap("Done")
        assert log.load(store, ESPINAS, story).state.title == "Wire"
        expect(setup.settle().field("Nom du Voyage")).to_have_value("Jeudi")
        setup.tap("Commencer le Voyage").sees("Jeudi")
        follower.sees("Segundo")


def test_a_restart_keeps_typing_and_an_open_panel_and_a_tap_made_meanwhile_is_made_once(server, new_screen):
    table, setup = tell(seated(new_screen()), NIEVES), new_screen().open("/spirit").enter("Player 5", "Maya")
    table.fill("Note", "And another").tap("Rules")
    server.kill()
    for screen in (table, setup):
        says(screen, "out of reach")
    server.start()
    table.settle().sees("The narrator takes a Location").tap("Back")
    setup.settle()  # it may be reloading, and a page that is cut off half loaded cannot come back
    server.kill()
    says(table, "out of reach")
    for _ in range(2):
        table.button(CHLOE).click(force=True, delay=400)
    server.start()
    table.sees("The Scene at 02:00").settle()
    assert [scene.note for scene in state(table).scenes] == ["", "And another"]
    expect(setup.settle().field("Player 5")).to_have_value("Maya")
    setup.settle().tap("Maya").tap("Begin the séance").sees("Maya hears a Question")


def test_a_line_that_looks_open_and_is_dead_is_noticed_also_with_storage_blocked(server, new_screen):
    with Relay(server) as relay:
        phone, table = new_screen(via=relay), seated(new_screen())
        phone.page.add_init_script(NO_STORAGE)
        phone.open(f"/game?id={table.game_id()}")
        tell(table, NIEVES)
        phone.sees("The Scene at 01:30").fill("Note", "In my pocket").touch("Dim")
        relay.freeze()
        table.tap("Adjust or correct").tap("+1 Truce")
        expect(phone.page.locator(".truces").first).to_have_text("1", timeout=40_000)
        assert phone.settle().refresh().page.locator("html").get_attribute("data-dim") == "1"
        assert state(phone.tap("Bruno")).scenes[1].note == "In my pocket"


def test_a_screen_whose_key_was_renewed_asks_for_the_new_code_and_goes_on_once_it_has_it(
    browser, data_folder
):
    with Server(data_folder, "--lan") as server:
        screen = Screen(browser, server, locale="es").open(f"/?key={printed_key(server)}")
        server.flags += ("--new-key",)
        server.restart()
        says(screen, "necesita su nuevo código")
        screen.context.request.get(f"{server.url}/?key={printed_key(server)}")  # scanned, in another tab
        expect(screen.page.locator(".connection:visible")).to_have_count(0)
        screen.settle().tap("Jugar a Espinas").sees("Jugador 1")
        screen.context.close()
