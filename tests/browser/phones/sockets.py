"""A screen with no browser, on a real server."""

import json
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.dashboard.play.screen import Page


def scanned(link):
    """The cookie that opening the link leaves."""
    http = HTTPConnection("127.0.0.1", urlsplit(link).port, timeout=20)
    http.request("GET", urlsplit(link).path)
    cookie = http.getresponse().getheader("Set-Cookie").partition(";")[0]
    http.close()
    return cookie


@contextmanager
def connection(link, cookie):
    address = f"ws://127.0.0.1:{urlsplit(link).port}/velada/live"
    with connect(address, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps({"watch": None, "awake": True}))
        yield socket


def answer(socket, **tap):
    socket.send(json.dumps({"request": {"id": (sent := str(time.monotonic_ns())), **tap}}))
    while (update := json.loads(socket.recv(20)).get("update", {})).get("answers") != sent:
        pass
    return Page(update["html"])


def close_invitations(server):
    """So that the next test finds none. If an invitation's game was deleted, that takes a restart."""
    for file in server.folder.glob("invitations-*.json"):
        for invitation in json.loads(file.read_bytes()):
            with (
                suppress(OSError),
                connect(f"ws://127.0.0.1:{server.port}/velada/live", proxy=None) as socket,
            ):
                answer(socket, game=[*invitation["games"]][-1], kind="command", name="uninvite")
    if any(server.folder.glob("invitations-*.json")):
        server.kill()
