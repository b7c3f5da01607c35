"""A friend on a video call: through real Caddy with HTTPS, and 150 ms away in each direction."""

from random import Random
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from dashboard.server.guesses import EACH
from db.games import log, spirit
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.spirit import board
from tests.browser.harness import LAPTOP, PHONE, Phone, Screen, Server, free_port
from tests.browser.phones import caddy
from tests.browser.phones.party import Party, dealt
from tests.browser.relay import delaying
from tests.browser.room import fits_the_room
from tests.browser.spirit.glass import Glass, phase
from tests.browser.spirit.test_triangle_in_browser import do, over
from tests.engine.espinas.night import PLAYERS

DELAY = 0.15


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder, public, guests = tmp_path_factory.mktemp("far"), free_port(), free_port()
    flags = "--guest-port", str(guests), "--public-url", f"https://localhost:{public}/"
    with (
        Server(folder / "data", *flags) as server,
        delaying(guests, DELAY) as slow,
        caddy.running(caddy.program(folder), folder, public, slow),
    ):
        yield SimpleNamespace(server=server, port=public, store=Store(server.folder))
    assert "Traceback" not in server.output()


@pytest.fixture
def table(browser, host):
    yield (screen := Screen(browser, host.server, device_scale_factor=0.5))
    screen.context.close()


@pytest.fixture
def friend(browser, table):
    """Joins in this player's seat, once the host has let them in."""
    friends = []

    def join(name, size):
        options = {"ignore_https_errors": True, "has_touch": True, "device_scale_factor": 0.5}
        friends.append(far := Phone(browser, table.invite(), size, **options))
        far.tap(name).sees("Waiting for the host")
        assert far.leaked([table.game_id()]) == []
        table.sees(f"asks for {name}'s seat").tap("Let it in")
        far.page.locator("#play.seat.remote").wait_for()
        return far

    yield join
    for far in friends:
        far.context.close()
        assert far.errors == []
        assert [url for url in far.requests if not url.startswith((far.server.url, "data:"))] == []


def test_a_dealt_game_of_espinas_with_a_friend_who_sees_the_table_on_their_own_screen(table, friend):
    dealt(table, PLAYERS[:3])
    far = friend("Bruno", LAPTOP)
    [cookie] = far.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
    stages = set()
    for game in Party(table, {1: far}).play():
        if not game.result:
            assert far.page.locator("#board").inner_text() == table.page.locator("#board").inner_text()
        if game.stage not in stages:
            stages.add(game.stage)
            fits_the_room(far)
        if game.stage == "thorn":
            far.sees(game.regression.thorn.card.title)
    assert {"thorn", "ended"} <= stages


def test_a_dealt_seance_in_which_a_friend_spells_five_letters_by_their_own_board(host, table, friend):
    game = spirit.start(host.store, PLAYERS[:3], 0, deal=spirit.shuffled("en", Random(1)))
    table.open(f"/game?id={game}")
    friends = ana, bruno, _ = [friend(*each) for each in zip(PLAYERS, (PHONE, LAPTOP, PHONE), strict=False)]
    pads, words = [Glass(far, 2000 * DELAY) for far in friends], ("GHOST", "U", "I")
    table.page.close()  # Nobody needs the shared screen.

    def move(far, action):
        """Only once its screen has caught up, or a late update could move the button from under the tap."""
        step = log.load(host.store, SPIRIT, game).step
        far.page.locator(f'#play[data-step="{step}"]').wait_for()
        far.page.locator(".double-tap-cover").wait_for(state="detached")
        do(far, action).page.locator(f'#play:not([data-step="{step}"])').wait_for()

    move(ana, "keep_ghost")
    for word in words:
        move(ana, "give_floor")
        move(bruno, "give_question")
        for far in friends:
            move(far, "get_ready")
        for pad in pads:
            pad.rest()
        phase(ana, "moving")
        pads[0].spell(ana, *word)
        expect(bruno.page.locator(".lens")).to_have_text(word[-1])
        pads[0].lift()
        over(ana)
        for pad in pads[1:]:
            pad.lift()
        for far in friends:
            move(far, "decide")
    move(ana, "lay_out")
    for pad in pads[1:]:
        pad.rest()
    phase(bruno, "moving")
    cards = log.load(host.store, SPIRIT, game).state.cards
    pads[1].pull(bruno, board.PLACES[cards.six.index(cards.ghost)]).lift()
    move(ana, "unveil")
    bruno.sees("The séance log")
    ended = log.load(host.store, SPIRIT, game).state
    assert (ended.revelation.right_card, tuple(each.trace.spelt for each in ended.past)) == (True, words)


def test_only_guests_routes_are_public_and_wrong_codes_are_counted_for_each_client(host, table):
    link = urlsplit(dealt(table, PLAYERS[:3]).invite()).path
    code = table.short_code.replace(" ", "")
    cookie = caddy.get(host.port, link).getheader("Set-Cookie").partition(";")[0]
    for path in ("/history", f"/game?id={table.game_id()}", "/_stcore/health", "/velada/story.md"):
        assert caddy.get(host.port, path, Cookie=cookie).status == 403
    assert caddy.get(host.port, "/", Cookie=cookie, Origin="https://elsewhere.invalid").status == 400
    sockets = psutil.Process(host.server.process.pid).net_connections()
    assert {found.laddr.ip for found in sockets if found.status == "LISTEN"} == {"127.0.0.1"}

    def typed(code, source, **headers):
        return caddy.get(host.port, f"/join?code={code}", source, **headers).status

    claims = [{"X-Forwarded-For": f"127.0.1.{number}"} for number in range(EACH + 1)]
    assert [typed("0", "127.0.0.2", **claim) for claim in claims] == [403] * EACH + [429]
    assert (typed(code, "127.0.0.2"), typed(code, "127.0.0.3")) == (429, 303)
    assert caddy.get(host.port, link, "127.0.0.2").status == 200
