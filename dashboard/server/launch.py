"""Starting Streamlit with Velada's settings, styles and guard, from any folder."""

import asyncio
import gc
import os
import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from dashboard.server import page, ports, streamlit_internals
from dashboard.server.guard import Guard, access_key
from dashboard.server.ports import GuestAddress
from dashboard.shell import network
from dashboard.shell.addresses import PRINTED_TABLE, RECORDER, STORY_FILES, VOICE_FILE, VOICE_TAKE, WEBSOCKET
from dashboard.shell.i18n import t
from engine.errors import VeladaError

HERE = Path(__file__).parents[1]
FIRST_PORT = 8501


def serve(
    folder: Path,
    port: int | None,
    *,
    browser: bool,
    lan: bool,
    new_key: bool,
    guests: GuestAddress,
    ancestors: str = page.ANCESTORS,
    listening: Callable[[str], object] | None = None,
) -> None:
    """Runs until it is stopped. `listening` is given the dashboard's link as soon as that answers."""
    address = "0.0.0.0" if lan else "127.0.0.1"
    settings = _settings()
    port = ports.free(port, FIRST_PORT + (guests.port == FIRST_PORT))
    if guests.port and ports.free(guests.port, guests.port) == port:
        raise VeladaError("port_busy", port=port)
    key = access_key(folder, new_key) if lan else None
    link = f"http://localhost:{port}/" + (f"?key={key}" if key else "")
    print(t("server.running", link=link, folder=folder), flush=True)
    if key:
        _invite(port, key)

    def ready() -> None:
        if listening:
            listening(link)
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()
        backups = ExitStack()
        # Streamlit starts to listen only after this function yields, so the rest waits in a thread.
        rest = loop.run_in_executor(None, _after_launch, folder, port, guests, ready, loop)
        rest.add_done_callback(lambda _: backups.enter_context(_backing_up(folder)))
        yield
        await (await rest)()
        await run_in_threadpool(backups.close)

    guard = Middleware(Guard, key=key)
    app = st.App(HERE / "app.py", routes=_routes(folder, ancestors), middleware=[guard], lifespan=lifespan)
    app.run(config={**settings, "server.address": address, "server.port": port})


def _backing_up(folder: Path) -> AbstractContextManager[None]:
    from db.sqlite import autobackup  # late: the launch does not wait for the database

    return autobackup.running(folder)


def _settings() -> dict[str, Any]:
    """Ours alone. Those that the user keeps for other Streamlit apps could restyle or break the page."""
    streamlit_internals.ignore_config_files()
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    packaged = HERE / "config.toml"
    file = packaged if packaged.exists() else HERE.parent / ".streamlit" / "config.toml"
    sections = tomllib.loads(file.read_text(encoding="utf-8"))
    return {
        f"{section}.{name}": value for section, table in sections.items() for name, value in table.items()
    }


def _routes(folder: Path, ancestors: str) -> list[BaseRoute]:
    rest = _LoadedOnFirstUse(folder)
    files = [Route(address, rest) for address in (*STORY_FILES, PRINTED_TABLE, VOICE_TAKE, VOICE_FILE)]
    return [WebSocketRoute(WEBSOCKET, rest), WebSocketRoute(RECORDER, rest), *files, *page.routes(ancestors)]


class _LoadedOnFirstUse:
    """Importing the database and the play layer takes as long as the launch itself, so it comes after."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def _app(self) -> ASGIApp:
        from dashboard.server import owner

        return owner.app(self._folder)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await run_in_threadpool(lambda: self._app))(scope, receive, send)


def _invite(port: int, key: str) -> None:
    import segno

    addresses = network.addresses()
    links = [f"http://{address}:{port}/?key={key}" for address in addresses or ["127.0.0.1"]]
    print(t("server.invite" if addresses else "server.no_network"), *links, sep="\n  ")
    segno.make(links[0], micro=False).terminal(compact=True)
    print(t("server.plain_http"), flush=True)


def _after_launch(
    folder: Path, port: int, guests: GuestAddress, ready: Callable[[], None], loop: asyncio.AbstractEventLoop
) -> Callable[[], Awaitable[None]]:
    """Open the browser, and load the rest of Velada meanwhile. Returns how to stop the guests' server."""
    for _ in range(600):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            break
        time.sleep(0.05)
    ready()
    try:
        from dashboard.screens import pages

        pages.prepare()
    finally:
        gc.freeze()  # The modules live for ever, so later collections need not walk them during a tap.
        gc.enable()
    from dashboard.server.guest_server import GuestServer

    return GuestServer(folder, port, guests, loop).shut
