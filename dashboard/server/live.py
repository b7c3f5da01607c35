"""Our one websocket. It brings a host's screen the news of its game, and the answer to its tap."""

import asyncio
import json
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

ADDRESS = "/velada/live"
GLANCE = 0.25  # seconds between looks at the file, which another program may write
HEARTBEAT = 10  # glances. A screen that hears nothing for long knows that its line is dead.
LONGEST_ID = 100
GONE = (WebSocketDisconnect, RuntimeError)  # Starlette raises the second for a socket already closed

Message = dict[str, Any]


def route(folder: Path) -> WebSocketRoute:
    async def serve(socket: WebSocket) -> None:
        await Line(socket, folder).run()

    return WebSocketRoute(ADDRESS, serve)


class Line:
    """A host's screen, and the base of a guest's."""

    def __init__(self, socket: WebSocket, folder: Path) -> None:
        self.game: str | None = None  # empty for the list of unfinished games
        self.seat: int | None = None  # None for a table
        self.awake = True
        self._socket, self._file = socket, folder / DATABASE
        self._screen = socket.query_params.get("screen")  # a secret that it made up
        self._news: asyncio.Queue[Message] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()
        self._fingers: ModuleType | None = None

    async def run(self) -> None:
        await self._socket.accept()
        speaking = asyncio.create_task(self._speak())
        try:
            with suppress(*GONE):
                while True:
                    await self._hear(_parsed(await self._receive()))
        finally:
            speaking.cancel()
            self._gone()

    def say(self, message: Message) -> None:
        """From any thread. An empty one has the screen's stamp looked up."""
        self._loop.call_soon_threadsafe(self._news.put_nowait, message)

    def moved(self, game: str, stamp: str) -> None:
        if game == self.game:
            self.say({"game": game, "stamp": stamp} if stamp else {})

    def answered(self, screen: str, picture: Message) -> None:
        if screen and screen == self._screen:
            self.say({"picture": picture})

    async def _receive(self) -> str:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or ""

    async def _hear(self, message: object) -> None:
        """Whatever is not known here is ignored."""
        match message:
            case {"watch": str() | None as game, "awake": bool(awake)}:
                await self._watch(game and game[:LONGEST_ID], awake)
            case {"finger": touches}:
                if self._fingers is None:  # late, like all that needs the database
                    self._fingers = await run_in_threadpool(import_module, "dashboard.server.fingers")
                self._fingers.hear(self, touches)
            case {"speaker": True} if self.game and self.seat is None:
                self._hush_others()

    def _hush_others(self) -> None:
        """One screen sounds: the last that asked to."""
        for line in tuple(import_module("dashboard.table.news").lines):
            if line is not self and line.game == self.game:
                line.say({"hush": True})

    async def _watch(self, game: str | None, awake: bool) -> None:
        self.game, self.awake = game, awake
        if not awake:
            self._gone()
        if self._news.empty():
            self._news.put_nowait({})

    def _gone(self) -> None:
        """The screen has closed, slept or lost its place."""
        if self._fingers:
            self._fingers.gone(self)

    async def _speak(self) -> None:
        # Late, like all that needs the database: the launch is waiting.
        news = await run_in_threadpool(import_module, "dashboard.table.news")
        news.lines.add(self)
        try:
            with suppress(*GONE):
                while True:
                    text = json.dumps(await self._told(await self._next()), ensure_ascii=False)
                    await self._socket.send_text(text.encode(errors="replace").decode())
        finally:
            news.lines.discard(self)

    async def _next(self) -> Message:
        written = self._written()
        for _ in range(HEARTBEAT):
            with suppress(TimeoutError):
                async with asyncio.timeout(GLANCE):
                    return await self._news.get()
            if self._written() != written:
                break
        return {}

    async def _told(self, message: Message) -> Message:
        return message or await run_in_threadpool(self._look)

    def _look(self) -> Message:
        """Says nothing while the database cannot. The next tap tells the table why."""
        with suppress(VeladaError):
            if (game := self.game) is not None:
                store = import_module("dashboard.shell.ui").store()
                return {"game": game, "stamp": import_module("dashboard.table.news").stamp(store, game)}
        return {}

    def _written(self) -> object:
        with suppress(OSError):
            found = self._file.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None


def _parsed(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
