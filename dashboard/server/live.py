"""Our one websocket. A screen names a game, and is told its stamp whenever that may have changed."""

import asyncio
import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

GLANCE = 0.25  # seconds between looks at the file, which another program may write
HEARTBEAT = 10  # glances. A screen that hears nothing for long knows that its line is dead.
LONGEST_ID = 100
GONE = (WebSocketDisconnect, RuntimeError)  # Starlette raises the second for a socket already closed


def route(folder: Path) -> WebSocketRoute:
    async def serve(socket: WebSocket) -> None:
        await socket.accept()
        await _Line(socket, folder / DATABASE).run()

    return WebSocketRoute("/velada/live", serve)


class _Line:
    def __init__(self, socket: WebSocket, file: Path) -> None:
        self._socket, self._file = socket, file
        self._game: str | None = None  # empty for the list of unfinished games
        self._news: asyncio.Queue[str] = asyncio.Queue()  # a new stamp, or "" if it must be looked up
        self._loop = asyncio.get_running_loop()

    async def run(self) -> None:
        speaking = asyncio.create_task(self._speak())
        try:
            with suppress(*GONE, KeyError, ValueError, RecursionError):  # or talking nonsense
                while True:
                    game = json.loads(await self._socket.receive_text())
                    self._game = game[:LONGEST_ID] if isinstance(game, str) else None
                    if self._news.empty():
                        self._news.put_nowait("")
        finally:
            speaking.cancel()

    def _told(self, game: str, stamp: str) -> None:
        """From the thread that made a move."""
        if game == self._game:
            self._loop.call_soon_threadsafe(self._news.put_nowait, stamp)

    async def _speak(self) -> None:
        news = await run_in_threadpool(_news)
        news.listeners.add(self._told)
        try:
            with suppress(*GONE):
                while True:
                    stamp: str | None = await self._next()
                    game = self._game
                    if not stamp:
                        stamp = None if game is None else await run_in_threadpool(_stamp, game)
                    await self._socket.send_json([game, stamp])
        finally:
            news.listeners.discard(self._told)

    async def _next(self) -> str:
        written = self._written()
        for _ in range(HEARTBEAT):
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._news.get(), GLANCE)
            if self._written() != written:
                break
        return ""

    def _written(self) -> object:
        with suppress(OSError):
            found = self._file.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None


def _news() -> Any:
    return import_module(
        "dashboard.table.news"
    )  # late, like all that needs the database: the launch is waiting


def _stamp(game: str) -> str | None:
    """None while the database cannot say. The next tap tells the table why."""
    with suppress(VeladaError):
        return str(_news().stamp(import_module("dashboard.shell.ui").store(), game))
    return None
