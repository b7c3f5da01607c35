"""Double taps, stale tabs, lost connections, a troubled database, and text that looks like markup."""

import sqlite3
import time
from contextlib import closing
from urllib.parse import urlsplit

from playwright.sync_api import expect

from db.games import log
from db.games.espinas import ESPINAS
from db.sqlite.store import Store
from engine.espinas import regression
from engine.espinas.ending import abandon
from tests.browser.espinas.evening import CHLOE, HECTOR, LINE, NIEVES, seated, state, tell, truces
from tests.browser.harness import DOUBLE_TAP, PHONE, TABLET
from tests.db.evenings import Kept
from tests.db.steps import last_step

KEEP_SOCKET = "{ const Real = WebSocket; WebSocket = class extends Real { constructor(...a) { super(...a); if (a[0].includes('_stcore')) window.line = this; } }; }"  # noqa: E501


def test_a_double_tap_acts_once_even_when_the_next_screen_is_already_there(screen):
    tell(seated(screen), NIEVES)
    for told, gap in enumerate((0, 120, 200), start=2):
        screen.page.wait_for_timeout(DOUBLE_TAP * 1000)
        box = screen.button("Bruno").bounding_box()
        screen.page.mouse.move(box["x"] + 20, box["y"] + 20)
        for count in (1, 2):
            screen.page.mouse.down(click_count=count)
            screen.page.mouse.up(click_count=count)
            screen.page.wait_for_timeout(gap)
        screen.sees(f"{told + 1} of 7").page.wait_for_timeout(500)
        assert len(state(screen).scenes) == told
    screen.page.keyboard.down("z")
    screen.sees("4 of 7").page.keyboard.down("z")  # held down
    screen.page.wait_for_timeout(500)
    assert len(state(screen).scenes) == 3


def test_a_slow_double_tap_neither_reveals_nor_decides_and_a_tap_beside_it_works_at_once(store, screen):
    game = Kept().explore().do(regression.name_time, "01:00").save(store)
    screen.open(f"/game?id={game}").tap("Nieves (Ana)")
    spots = [screen.button(label).bounding_box() for label in ("Yes", "Yes, and 1 secondary term")]
    screen.tap("Undo: statement")
    # A button of the statement is put where the verifier's first button will be.
    screen.button(NIEVES).evaluate(
        "(button, { x, y }) => { button.style = `position: fixed; left: ${x}px; top: ${y}px`; }",
        spots[0],
    )
    screen.page.wait_for_timeout(DOUBLE_TAP * 1000)
    screen.page.evaluate(
        "addEventListener('mousedown', (event) => { window.hit = event.target.className; }, true)"
    )
    x, y = spots[0]["x"] + 20, spots[0]["y"] + 20
    screen.page.clock.install()
    screen.page.clock.pause_at(screen.page.evaluate("Date.now() / 1000") + 1)
    screen.page.mouse.click(x, y)
    screen.sees("verifies").page.clock.run_for(100)
    time.sleep(0.45)
    screen.page.mouse.click(x, y)
    assert (screen.page.evaluate("hit"), state(screen).stage) == ("double-tap-cover", "verify")
    screen.page.mouse.click(spots[1]["x"] + 60, y)
    screen.sees("Chloé earns")


def test_a_tap_in_a_stale_tab_changes_nothing_says_why_and_catches_up(screen, new_screen):
    stale = new_screen().open(f"/game?id={seated(screen).game_id()}").fill("Note", "Late")
    stale.settle().sleep()
    tell(tell(screen, NIEVES), HECTOR)
    stale.tap("Ana").sees("that tap changed nothing").sees("The Scene at 02:00")
    assert [scene.note for scene in state(screen).scenes] == ["", ""]
    assert "changed nothing" not in tell(stale, CHLOE).text()  # and the notice does not come back
    tell(screen.sees("The Scene at 02:30"), NIEVES)
    assert [scene.narrator for scene in state(screen).scenes] == [0, 1, 2, 0]


def test_a_second_screen_follows_unaided_without_disturbing_typing(new_screen):
    phone = new_screen(size=PHONE).open()
    tablet = seated(new_screen(size=TABLET))
    phone.sees("unfinished").settle().tap("Resume")
    tell(tablet, NIEVES)
    phone.sees("The Scene at 01:30").settle().field("Note").click()
    phone.page.keyboard.type("Something in the ")
    tablet.tap("Adjust or correct").tap("+1 Truce").tap("Done")
    expect(phone.page.locator(".seats .truces").first).to_have_text("1")
    phone.settle().page.keyboard.type("walls")
    assert state(phone.tap("Bruno")).scenes[1].note == "Something in the walls"
    tablet.sees("The Scene at 02:00")


def test_a_dropped_connection_ten_idle_minutes_and_a_restart_lose_nothing(new_screen, server):
    screen = new_screen()
    screen.page.add_init_script(KEEP_SOCKET)
    screen.page.clock.install()
    tell(seated(screen), NIEVES).fill("Note", "Half a thought")
    screen.page.clock.fast_forward("10:00")
    with screen.page.expect_websocket():
        screen.page.evaluate("line.close()")
    expect(screen.field("Note")).to_be_enabled()
    tell(screen.settle(), HECTOR).fill("Note", "And another")
    with screen.page.expect_websocket():
        server.restart()
    expect(screen.field("Note")).to_be_enabled()
    screen.settle().sees("Undo: Scene").touch(CHLOE).sees("The Scene at 02:30")
    assert [scene.note for scene in state(screen).scenes] == ["", "Half a thought", "And another"]


def test_a_look_at_the_rules_keeps_a_half_typed_scene_and_statement(screen):
    seated(screen).fill("Note", "Fog").touch("2").tap("Rules").tap("Characters and Truces").tap("Back")
    scene = state(screen.tap("Ana")).scenes[0]
    assert (scene.note, scene.event.hands) == ("Fog", 2)
    for _ in range(6):
        tell(screen, NIEVES)
    screen.tap("01:00").fill(LINE, "Window").tap("Adjust or correct").tap("+1 Truce").tap("Done")
    expect(screen.field(LINE)).to_have_value("Window")
    screen.tap("Look at the Location (1 Truce)").tap(NIEVES)
    assert state(screen).regression.attempts[0].statement.location == "Window"


def test_a_refused_step_says_why_and_keeps_what_was_typed(screen, data_folder):
    tell(seated(screen), NIEVES, note="x" * 4001).sees("the limit is 4000 characters")
    expect(screen.field("Note")).to_have_value("x" * 4001)
    with closing(sqlite3.connect(data_folder / "velada.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        tell(screen, NIEVES, note="Fog").sees("Another program is holding")
    assert state(screen.tap("Ana")).scenes[0].note == "Fog"


def test_text_that_looks_like_markup_comes_back_as_typed_everywhere(screen):
    names = ("**x** $x$", "![](http://127.0.0.1:1/)", '<b>O\'Neil "`💀`"', ":red[a] -> :streamlit:")
    screen.open("/espinas").seat(*names).unfold().tap("We’ll choose now").select(names[0], "Nieves")
    screen.tap("Easy: 7 Scenes").tap("Begin")
    first, note = f"Nieves ({names[0]})", " ".join(names)
    screen.fill("Note", note).fill("Location", names[1]).fill("Key terms", names[2]).tap(names[0])
    for name in (*names[1:], *names[1:]):
        screen.tap(name)
    screen.tap("01:00").tap(first).sees(f"{names[2]} verifies").tap("Yes, and 1 Truce")
    screen.sees(names[1]).sees(names[2]).tap("Characters and Truces").tap(names[0]).tap(
        f"Give {names[3]} a Truce"
    )
    assert truces(screen) == [0, 0, 0, 1]
    game = screen.game_id()
    for address in ("/", "/players", "/spirit"):
        screen.open(address)
        assert screen.page.locator(".stMain :is(img, strong, .katex)").count() == 0
    assert all(name in screen.open().text() for name in names)
    log.play(Store(), ESPINAS, game, last_step(Store(), game), abandon)
    for address in (f"/game?id={game}", f"/story?id={game}"):
        screen.open(address).sees(note)
    assert all(name in screen.open("/history").text() for name in names)
    assert not screen.page.locator("a[href*='127.0.0.1:1/']").count()


def test_a_move_is_one_message_each_way_and_causes_no_streamlit_rerun(screen):
    frames = {"/_stcore/stream": [], "/velada/live": []}

    def listen(socket):
        heard = frames[urlsplit(socket.url).path]
        socket.on("framesent", heard.append)
        socket.on("framereceived", heard.append)

    screen.page.on("websocket", listen)
    seated(screen)
    run = screen.page.locator("#drawn").get_attribute("data-run")
    for heard in frames.values():
        heard.clear()
    tell(tell(screen, NIEVES), HECTOR).page.wait_for_timeout(1000)
    assert frames["/_stcore/stream"] == []
    assert screen.page.locator("#drawn").get_attribute("data-run") == run
    assert [sum(word in frame for frame in frames["/velada/live"]) for word in ('"move"', '"html"')] == [2, 2]
