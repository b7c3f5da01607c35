"""The guests' listener, on a real server: what it opens, what it refuses, and its limits."""

import json
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from dashboard.server.connection import BURST, TABS
from dashboard.server.guests import LARGEST
from dashboard.shell.addresses import PAGES, PRINTED_TABLE
from db.games import log
from db.games.espinas import ESPINAS
from tests.browser.espinas.evening import NIEVES, seated
from tests.browser.harness import TABLET, Phone, Screen, Server
from tests.browser.room import fits_the_room
from tests.browser.test_reaching_it import UPGRADE, printed_key, status
from tests.dashboard.table.screen import Page
from tests.db.evenings import eventful


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {found.laddr.ip for found in sockets if found.status == "LISTEN"}


def comes_to_loopback(server):
    """The guests' listener takes a moment to see that its invitation has closed."""
    return any(listening(server) == {"127.0.0.1"} or time.sleep(0.1) for _ in range(100))


def scanned(link):
    """The cookie that opening the link leaves."""
    connection = HTTPConnection("127.0.0.1", urlsplit(link).port, timeout=20)
    connection.request("GET", urlsplit(link).path)
    cookie = connection.getresponse().getheader("Set-Cookie").partition(";")[0]
    connection.close()
    return cookie


@contextmanager
def line(link, cookie):
    address = f"ws://127.0.0.1:{urlsplit(link).port}/velada/live"
    with connect(address, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"watch": None, "awake": True}))
        yield socket


def answer(socket, **tap):
    socket.send(json.dumps({"tap": {"id": (sent := str(time.monotonic_ns())), **tap}}))
    while (picture := json.loads(socket.recv(20)).get("picture", {})).get("answers") != sent:
        pass
    return Page(picture["html"])


def closed_with(socket, *messages):
    with pytest.raises(ConnectionClosed) as closed:
        for message in messages:
            socket.send(message)
        while True:
            socket.recv(20)
    return closed.value.rcvd and closed.value.rcvd.code


def test_a_phone_joins_and_keeps_its_seat_through_sleep_a_reload_a_restart_and_play_again(
    server, screen, new_phone
):
    table = seated(screen)
    assert comes_to_loopback(server)
    phone = new_phone(table)
    assert (listening(server), phone.page.evaluate("isSecureContext")) == ({"127.0.0.1", "0.0.0.0"}, False)
    fits_the_room(phone)
    phone.sit("Bruno")
    fits_the_room(table.tap("Phones"))
    connected = table.press("Escape").page.locator(".present .here")
    expect(connected).to_have_text("Bruno")
    phone.sleep()
    expect(connected).to_have_count(0)
    phone.wake().refresh().sees("Héctor")
    expect(connected).to_have_text("Bruno")

    table.tap("Adjust").tap("Abandon the game").tap("Yes: Abandon the game")
    server.restart()
    table.refresh().tap("Play again").seat("Bruno", "Maya", "Ana").tap("Begin")
    expect(phone.page.locator("#table")).to_have_attribute("data-game", table.game_id())
    expect(phone.page.locator("#table")).to_have_attribute("data-seat", "0")

    table.tap("Phones").tap("Free the seat")
    phone.sees("Who are you?")
    table.tap("Close the invitation")
    phone.sees("The evening is over")
    assert comes_to_loopback(server)


def test_a_second_shared_screen_plays_on_when_the_hosts_browser_has_gone(screen, new_phone):
    table = seated(screen)
    tablet, phone = new_phone(table, size=TABLET), new_phone(table, "Chloé")
    tablet.tap("This is a shared screen: be the table")
    table.sees("asks to be the table").tap("Let it in").page.close()
    tablet.sees("The Scene at 01:00").fill("Note", "x" * LARGEST).tap(NIEVES).sees("too much text")
    assert len(tablet.field("Note").input_value()) == LARGEST
    tablet.fill("Note", "Fog").refresh().tap(NIEVES).sees("The Scene at 01:30")
    expect(phone.page.locator("#table")).to_have_attribute("data-step", "2")


def test_a_guest_is_refused_on_every_other_route(store, screen):
    old = eventful().save(store)
    link = seated(screen).invite()
    door, cookie = urlsplit(link), scanned(link)
    with line(link, cookie) as socket:
        answer(socket, kind="errand", name="sit/Ana")
    script = next(url for url in screen.requests if "/static/js/" in url).removeprefix(screen.server.url)
    hosts = [f"/{page}?id={old}" for page in PAGES]
    hosts += [f"/velada/story.{suffix}?id={old}" for suffix in ("html", "md")]
    hosts += [PRINTED_TABLE, script, "/_stcore/health", "/_stcore/host-config"]
    assert {status(screen.server, path) for path in hosts} == {200}
    others = [
        "/_stcore/metrics",
        "/media/any.csv",
        "/_stcore/upload_file/a/b",
        "/app/static/x",
        "/index.html",
    ]
    others += [
        "/velada/../evening.json",
        "/velada/%2e%2e/app.py",
        "/velada.db",
        f"/velada/story.png?id={old}",
    ]
    for path in (*hosts, *others):
        for method in ("GET", "POST", "PUT", "DELETE"):
            assert status(door, path, method, Cookie=cookie) == 403, (method, path)
    for path in ("/_stcore/stream", "/velada/js/room.js", "/"):
        assert status(door, path, Cookie=cookie, **UPGRADE) == 403
    for path, headers, code in (
        ("/", {}, 200),
        ("/velada/js/room.js", {}, 200),
        ("/velada/live", UPGRADE, 101),
    ):
        assert status(door, path, Cookie=cookie, **headers) == code
        assert status(door, path, **headers) == 403
        assert status(door, path, Cookie=cookie, Origin="http://elsewhere.invalid", **headers) in (400, 403)
    assert (status(door, "/join/wrong"), status(door, door.path, Host="elsewhere.invalid")) == (403, 400)
    assert status(screen.server, "/history", Host="velada.local", Cookie=cookie) == 400


def test_beside_the_access_key_an_invitation_opens_nothing_of_the_hosts(browser, data_folder):
    with Server(data_folder, "--lan") as server:
        table = seated(Screen(browser, server).open(f"/?key={printed_key(server)}"))
        link = table.invite()
        phone = Phone(browser, link).sit("Ana")
        assert phone.leaked([printed_key(server)]) == []
        code, cookie = link.rpartition("/")[2], scanned(link)
        for path in ("/history", f"/?key={code}", urlsplit(link).path):
            assert status(server, path, Cookie=f"{cookie}; velada-key={code}") == 403
        assert status(server, "/_stcore/stream", Cookie=cookie, **UPGRADE) == 403
        for each in (table, phone):
            each.context.close()


def test_a_malformed_message_changes_nothing_and_one_past_a_limit_closes_the_line(store, screen):
    link = seated(screen).invite()
    cookie, ping = scanned(link), json.dumps({"watch": None, "awake": True})
    with line(link, cookie) as socket:
        shown = answer(socket, kind="errand", name="sit/Ana").root
        tap = {"kind": "move", "version": shown["data-version"], "moment": shown["data-moment"]}
        tell = {**tap, "name": "tell_scene narrator=0"}
        taps = [7, None, {"kind": "explode"}, {**tell, "form": {"fields": {"note": [1]}}}]
        taps += [{**tap, "name": name} for name in ("", "abandon", "\ud800", "tell_scene narrator=1")]
        taps += [{**tell, "form": {"fields": {"hands": hands}}} for hands in ("-1", "99", "\ud800")]
        nonsense = ["", "{", "[" * 20_000, "NaN", "9" * 5000, b"\xff", '{"watch": 3}', '{"finger": "up"}']
        for message in (*nonsense, *(json.dumps({"tap": each}) for each in taps)):
            socket.send(message)
        assert answer(socket).root["data-step"] == "1"
        assert closed_with(socket, json.dumps({"tap": {**tell, "id": "x" * LARGEST}})) == 1009
    with line(link, cookie) as socket:
        assert closed_with(socket, *[ping] * 10 * BURST) == 1008
    assert log.load(store, ESPINAS, screen.game_id()).step == 1
    with line(link, cookie) as socket:
        assert answer(socket, **tell).root["data-step"] == "2"


def test_the_same_phone_replaces_its_oldest_connection(screen):
    link = seated(screen).invite()
    cookie = scanned(link)
    with line(link, cookie) as oldest, line(link, cookie) as second, line(link, cookie) as third:
        answer(oldest, kind="errand", name="sit/Ana")
        assert [answer(socket).root["data-seat"] for socket in (oldest, second, third)] == ["0"] * TABS
        with line(link, cookie) as newest:
            assert answer(newest).root["data-seat"] == "0"
            assert closed_with(oldest, "{}") == 1008
