"""The guests' listener, the limit on guesses, and the addresses that an invitation shows."""

import asyncio
import socket
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from dashboard.play.invitations import invitations_in
from dashboard.server import guesses
from dashboard.server.guest_server import GuestServer
from dashboard.server.ports import GuestAddress
from dashboard.shell import network
from db.games import log
from db.games.espinas import ESPINAS
from tests.browser.harness import free_port
from tests.engine.espinas.night import opening


def serving(store, visit):
    """Run `visit` beside a listener that has one invitation."""

    def get(path):
        http = HTTPConnection("127.0.0.1", invitations_in(store.folder).port, timeout=20)
        http.request("GET", path)
        with http.sock:
            return http.getresponse().status

    async def main():
        server = GuestServer(store.folder, 0, GuestAddress(free_port()), asyncio.get_running_loop())
        invitations_in(store.folder).open(store, log.start(store, ESPINAS, opening()))
        try:
            await visit(server, lambda path: asyncio.to_thread(get, path))
        finally:
            await server.shut()

    asyncio.run(main())


@pytest.mark.slow
def test_the_listener_opens_again_when_asyncio_closes_its_socket_as_it_does_on_windows(store):
    async def visit(server, get):
        link, [listener] = f"/join/{invitations_in(store.folder).all[0].code}", server._open
        assert await get(link) == 200
        listener.servers[0].close()
        closed = listener._bound
        async with asyncio.timeout(20):
            while listener._bound is closed:
                await asyncio.sleep(0.05)
        assert await get(link) == 200

    serving(store, visit)


@pytest.mark.slow
def test_many_clients_guessing_spend_the_short_code_until_it_is_renewed(store, monkeypatch):
    monkeypatch.setattr(guesses, "IN_ALL", 3)

    async def visit(_, get):
        invitations = invitations_in(store.folder)
        [first] = invitations.all
        typed = f"/join?code={first.short_code[:3]}+{first.short_code[3:]}"
        tried = [await get(path) for path in (typed, *["/join/0"] * 3, typed, f"/join/{first.code}")]
        assert tried == [303, 403, 403, 403, 403, 200]
        invitations.renew(first.game)
        assert await get(f"/join/{invitations.all[0].short_code}") == 303

    serving(store, visit)


def test_a_client_may_guess_again_after_ten_minutes(monkeypatch):
    limit, start = guesses.Guesses(), guesses.monotonic()
    for _ in range(guesses.EACH):
        limit.count_wrong("one", [])
    assert (limit.allows("one"), limit.allows("another")) == (False, True)
    monkeypatch.setattr(guesses, "monotonic", lambda: start + guesses.WINDOW + 60)
    assert limit.allows("one")


def test_the_default_routes_address_comes_first_and_a_mac_is_named_as_it_answers(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "192.168.56.1", "172.20.0.1", "10.0.0.7")]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(socket.socket, "connect", lambda *_: None, raising=False)
    monkeypatch.setattr(socket.socket, "getsockname", lambda _: ("10.0.0.7", 1), raising=False)
    monkeypatch.setattr(network.sys, "platform", "darwin")
    monkeypatch.setattr(network.subprocess, "check_output", lambda *_, **__: "Anas-MacBook\n")
    monkeypatch.setattr(network, "_local_name", network._local_name.__wrapped__)
    assert network.names() == ["10.0.0.7", "192.168.56.1", "172.20.0.1", "anas-macbook.local"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--public-url https://games.example.org", "needs --guest-port"),
        ("--guest-port 8700 --public-url http://games.example.org", "is not a public address"),
        ("--guest-port 8700 --public-url https://example.org/velada", "with no path"),
        ("--guest-port 70000", "70000"),
    ],
)
def test_a_wrong_guest_address_is_refused_with_its_cause(velada, flags, cause):
    code, _, errors = velada(*flags.split())
    assert (code, cause in errors) == (1, True)
