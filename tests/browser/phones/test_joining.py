"""The guests' listener, on a real server: what it opens, what it refuses, and its limits."""

import json
import time
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed

from dashboard.server.connection import BURST, TABS
from dashboard.server.guests import LARGEST
from dashboard.shell.addresses import PAGES, PRINTED_TABLE
from db.games import log
from db.games.espinas import ESPINAS
from tests.browser.espinas.evening import seated
from tests.browser.harness import TABLET, Phone, Screen, Server
from tests.browser.phones.sockets import answer, connection, scanned
from tests.browser.room import fits_the_room
from tests.browser.test_reaching_it import UPGRADE, printed_key, status
from tests.db.evenings import eventful


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {found.laddr.ip for found in sockets if found.status == "LISTEN"}


def comes_to_loopback(server):
    """The guests' listener takes a moment to see that its invitation has closed."""
    return any(listening(server) == {"127.0.0.1"} or time.sleep(0.1) for _ in range(100))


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
    expect(connected).to_have_text("Bruno connected")
    phone.sleep()
    expect(connected).to_have_count(0)
    phone.wake().refresh().sees("Héctor")
    expect(connected).to_have_text("Bruno connected")

    table.tap("Adjust or correct").tap("Abandon the game").tap("Yes: Abandon the game")
    server.restart()
    table.refresh().tap("Play again").seat("Bruno", "Maya", "Ana").tap("Begin")
    expect(phone.page.locator("#play")).to_have_attribute("data-game", table.game_id())
    expect(phone.page.locator("#play")).to_have_attribute("data-seat", "0")

    table.tap("Phones").tap("Free the seat")
    phone.sees("Who are you?")
    table.tap("Close the invitation")
    phone.sees("The evening is over")
    assert comes_to_loopback(server)


def test_a_second_shared_screen_plays_on_when_the_owners_browser_has_gone(screen, new_phone):
    table = seated(screen)
    tablet, phone = new_phone(table, size=TABLET), new_phone(table, "Chloé")
    tablet.tap("This is not a phone: use it as a shared screen")
    table.sees("asks to be a shared screen").tap("Let it in").page.close()
    tablet.sees("The Scene at 01:00").fill("Note", "x" * LARGEST).tap("Ana").sees("too much text")
    assert len(tablet.field("Note").input_value()) == LARGEST
    tablet.fill("Note", "Fog").refresh().tap("Ana").sees("The Scene at 01:30")
    expect(phone.page.locator("#play")).to_have_attribute("data-step", "2")


def test_a_guest_is_refused_on_every_other_route(store, screen):
    old = eventful().save(store)
    link = seated(screen).invite()
    guests, cookie = urlsplit(link), scanned(link)
    with connection(link, cookie) as socket:
        answer(socket, kind="command", name="sit/Ana")
    script = next(url for url in screen.requests if "/static/js/" in url).removeprefix(screen.server.url)
    owners = [f"/{page}?id={old}" for page in PAGES]
    owners += [f"/velada/story.{suffix}?id={old}" for suffix in ("html", "md")]
    owners += [PRINTED_TABLE, script, "/_stcore/health", "/_stcore/host-config"]
    assert {status(screen.server, path) for path in owners} == {200}
    others = [
        "/_stcore/metrics",
        "/media/any.csv",
        "/_stcore/upload_file/a/b",
        "/app/static/x",
        "/index.html",
    ]
    others += [
        "/velada/../access-key",
        "/velada/%2e%2e/app.py",
        "/velada.db",
        f"/velada/story.png?id={old}",
    ]
    for path in (*owners, *others):
        for method in ("GET", "POST", "PUT", "DELETE"):
            assert status(guests, path, method, Cookie=cookie) == 403, (method, path)
    for path in ("/_stcore/stream", "/velada/js/room.js", "/"):
        assert status(guests, path, Cookie=cookie, **UPGRADE) == 403
    for path, headers, code in (
        ("/", {}, 200),
        ("/velada/js/room.js", {}, 200),
        ("/velada/live", UPGRADE, 101),
    ):
        assert status(guests, path, Cookie=cookie, **headers) == code
        assert status(guests, path, **headers) == 403
        assert status(guests, path, Cookie=cookie, Origin="http://elsewhere.invalid", **headers) in (400, 403)
    assert (status(guests, "/join/wrong"), status(guests, guests.path, Host="elsewhere.invalid")) == (
        403,
        400,
    )
    assert status(screen.server, "/history", Host="velada.local", Cookie=cookie) == 400


def test_beside_the_access_key_an_invitation_opens_nothing_of_the_owners(browser, data_folder):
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


def test_a_malformed_message_changes_nothing_and_one_past_a_limit_closes_the_connection(store, screen):
    link = seated(screen).invite()
    cookie, ping = scanned(link), json.dumps({"watch": None, "awake": True})
    with connection(link, cookie) as socket:
        shown = answer(socket, kind="command", name="sit/Ana").root
        tap = {"kind": "move", "version": shown["data-version"], "phase_id": shown["data-phase-id"]}
        tell = {**tap, "name": "tell_scene narrator=0"}
        taps = [7, None, {"kind": "explode"}, {**tell, "form": {"fields": {"note": [1]}}}]
        taps += [{**tap, "name": name} for name in ("", "abandon", "\ud800", "tell_scene narrator=1")]
        taps += [
            {**tell, "form": {"name": "scene-01:00", "fields": {"hands": hands}}}
            for hands in ("-1", "99", "\ud800")
        ]
        nonsense = ["", "{", "[" * 20_000, "NaN", "9" * 5000, b"\xff", '{"watch": 3}', '{"finger": "up"}']
        for message in (*nonsense, *(json.dumps({"request": each}) for each in taps)):
            socket.send(message)
        assert answer(socket).root["data-step"] == "1"
        assert closed_with(socket, json.dumps({"request": {**tell, "id": "x" * LARGEST}})) == 1009
    with connection(link, cookie) as socket:
        assert closed_with(socket, *[ping] * 10 * BURST) == 1008
    assert log.load(store, ESPINAS, screen.game_id()).step == 1
    with connection(link, cookie) as socket:
        assert answer(socket, **tell).root["data-step"] == "2"


def test_the_same_phone_replaces_its_oldest_connection(screen):
    link = seated(screen).invite()
    cookie = scanned(link)
    with (
        connection(link, cookie) as oldest,
        connection(link, cookie) as second,
        connection(link, cookie) as third,
    ):
        answer(oldest, kind="command", name="sit/Ana")
        assert [answer(socket).root["data-seat"] for socket in (oldest, second, third)] == ["0"] * TABS
        with connection(link, cookie) as newest:
            assert answer(newest).root["data-seat"] == "0"
            assert closed_with(oldest, "{}") == 1008
