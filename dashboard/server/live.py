"""Our one websocket. It makes no move: it brings a screen the news of its game, and the answer to its tap."""

import asyncio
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
        self._screen = socket.query_params.get("screen")  # a secret that it made up
        self._game: str | None = None  # empty for the list of unfinished games
        self._news: asyncio.Queue[dict[str, Any]] = asyncio.Queue()  # if empty, the stamp is looked up
        self._loop = asyncio.get_running_loop()

    async def run(self) -> None:
        speaking = asyncio.create_task(self._speak())
        try:
            with suppress(*GONE, KeyError, ValueError, RecursionError):  # or talking nonsense
                while True:
                    game = await self._socket.receive_json()
                    self._game = game[:LONGEST_ID] if isinstance(game, str) else None
                    if self._news.empty():
                        self._news.put_nowait({})
        finally:
            speaking.cancel()

    def moved(self, game: str, stamp: str) -> None:
        if game == self._game:
            self._loop.call_soon_threadsafe(
                self._news.put_nowait, {"game": game, "stamp": stamp} if stamp else {}
            )

    def answered(self, screen: str, picture: dict[str, Any]) -> None:
        if screen and screen == self._screen:
            self._loop.call_soon_threadsafe(self._news.put_nowait, {"picture": picture})

    async def _speak(self) -> None:
        # Late, like all that needs the database: the launch is waiting.
        news = await run_in_threadpool(import_module, "dashboard.table.news")
        news.lines.add(self)
        try:
            with suppress(*GONE):
                while True:
                    await self._socket.send_json(
                        await self._next() or await run_in_threadpool(self._look, news)
                    )
        finally:
            news.lines.discard(self)

    async def _next(self) -> dict[str, Any]:
        written = self._written()
        for _ in range(HEARTBEAT):
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE):
                    return await self._news.get()
            if self._written() != written:
                break
        return {}

    def _look(self, news: Any) -> dict[str, Any]:
        """Says nothing while the database cannot. The next tap tells the table why."""
        with suppress(VeladaError):
            if (game := self._game) is not None:
                return {"game": game, "stamp": news.stamp(import_module("dashboard.shell.ui").store(), game)}
        return {}

    def _written(self) -> object:
        with suppress(OSError):
            found = self._file.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None
