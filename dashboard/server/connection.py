"""One browser's websocket: requests come in, and updates go out. Owners and guests use the same class."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from dashboard.play import hub
from dashboard.play.protocol import Request, Update
from dashboard.play.session import PlaySession
from dashboard.server import fingers
from dashboard.shell import i18n, ui
from db.sqlite.folder import DATABASE
from engine.errors import VeladaError

POLL = 0.25  # seconds between looks at the database file, which another program may write
HEARTBEAT = 10  # polls. A browser that hears nothing for long knows that its socket is dead.
SILENCE = 7  # seconds. A locked phone's socket can look open, so an awake guest keeps saying that it is.
RATE, BURST, REQUEST_COST = 60, 300, 3  # messages a second, how many at once, and what a request counts for
TABS, UNSEATED = 3, 16  # connections for one guest's device, and with no place from one address
TOO_MUCH = 1008  # the code with which a socket is closed for passing a limit
LONGEST_ID = 100
CLOSED = (WebSocketDisconnect, RuntimeError)  # Starlette raises the second for a socket already closed

Message = dict[str, Any]


class Client(Protocol):
    """An owner or a guest. The listener that accepted the socket chooses which, so no message can."""

    session: PlaySession | None

    def handle(self, request: Request) -> Update: ...
    def refresh(self) -> Update | None: ...


class Connection:
    def __init__(
        self, socket: WebSocket, folder: Path, client_for: Callable[[Request], Client], device: str = ""
    ) -> None:
        """`client_for` is called with the first request. Only a guest has a `device`."""
        self.game: str | None = None  # the one on its play screen
        self.seat: int | None = None
        self.screen = ""  # see Request.screen
        self.awake, self.device, self.began = True, device, time.monotonic()
        self.address = socket.client.host if socket.client else ""  # the client's own, even through a proxy
        self._socket, self._file, self._client_for = socket, folder / DATABASE, client_for
        self._client: Client | None = None
        self._watched: str | None = None  # what an ordinary page follows: see hub.etag
        self._lang = i18n.of_request(socket.cookies, socket.headers)
        self._inbox: asyncio.Queue[Request | None] = asyncio.Queue()  # None asks for a refresh
        self._loop = asyncio.get_running_loop()
        self._credit, self._counted, self._replaced = float(BURST), self.began, False

    async def run(self) -> None:
        await self._socket.accept()
        self._replace_older()
        hub.connections.add(self)
        answering = asyncio.create_task(self._answer_in_order())
        try:
            with suppress(TimeoutError, *CLOSED):
                while True:
                    await self._read(await self._receive())
        finally:
            answering.cancel()
            hub.connections.discard(self)
            self._client = None
            self._set_presence(awake=False)

    def send(self, message: Message) -> None:
        """Any thread may call this."""
        asyncio.run_coroutine_threadsafe(self._send(message), self._loop)

    def refresh(self) -> None:
        """Bring the screen up to date soon. Any thread may call this."""
        self._loop.call_soon_threadsafe(self._ask_for_refresh)

    def _ask_for_refresh(self) -> None:
        if self._inbox.empty():
            self._inbox.put_nowait(None)

    def _replace_older(self) -> None:
        """A guest's newest connections replace its oldest, so that a dead one never locks a phone out."""
        guests = [
            each for each in hub.connections if isinstance(each, Connection) and each.device and self.device
        ]
        guests.sort(key=lambda each: -each.began)
        own = [each for each in guests if each.device == self.device]
        unseated = [each for each in guests if each.game is None and each.address == self.address]
        for each in (*own[TABS - 1 :], *unseated[UNSEATED - 1 :]):
            each._replaced = True

    async def _receive(self) -> object:
        async with asyncio.timeout(SILENCE if self.device else None):
            frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        await self._spend(1)
        with suppress(ValueError, RecursionError):
            return json.loads(frame.get("text") or "")
        return None

    async def _spend(self, cost: int) -> None:
        now = time.monotonic()
        self._credit, self._counted = min(BURST, self._credit + (now - self._counted) * RATE) - cost, now
        if self._credit < 0 or self._replaced:
            await self._socket.close(TOO_MUCH)
            raise WebSocketDisconnect

    async def _read(self, message: object) -> None:
        """A message that is unknown or malformed is ignored."""
        match message:
            case {"request": request}:
                await self._spend(REQUEST_COST - 1)
                with suppress(ValidationError):
                    self._inbox.put_nowait(Request.model_validate(request))
            case {"watch": str() | None as watched, "awake": bool(awake)}:
                self._watched = watched and watched[:LONGEST_ID]
                if awake != self.awake or not self._client:
                    self._set_presence(awake)
                    self.refresh()
            case {"unmount": True}:
                self._client = None
                self._set_presence(self.awake)
            case {"finger": touches}:
                fingers.hear(self, touches)
            case {"speaker": True} if self.game and self.seat is None:
                hub.hush_others(self)

    async def _answer_in_order(self) -> None:
        """One at a time, so that updates leave in the order in which they were rendered."""
        written = self._written()
        while True:
            request = await self._next(written)
            written = self._written()
            answer = asyncio.create_task(run_in_threadpool(self._answer, request))
            # A request can wait seconds for a locked database. The browser must not take that for an outage.
            while not (await asyncio.wait([answer], timeout=HEARTBEAT * POLL))[0]:
                await self._send({})
            await self._send(answer.result())
            self._set_presence(self.awake)

    async def _next(self, written: object) -> Request | None:
        for _ in range(HEARTBEAT):
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL):
                    return await self._inbox.get()
            if self._written() != written:
                break
        return None

    def _answer(self, request: Request | None) -> Message:
        self._lang = i18n.supported(request.lang if request else "") or self._lang
        with i18n.speaking(self._lang):
            try:
                if request:
                    self.screen = request.screen
                    client = self._client = self._client or self._client_for(request)
                    return {"update": client.handle(request).model_dump()}
                if self.awake and (shown := self._client):
                    return {"update": update.model_dump()} if (update := shown.refresh()) else {}
                if self._watched is not None and not self.device:
                    return {"watched": {"game": self._watched, "etag": hub.etag(ui.store(), self._watched)}}
            except Exception as error:  # Left unanswered, the browser would send the request for ever.
                if not isinstance(error, VeladaError):
                    logging.getLogger(__name__).exception("A screen could not be rendered")
                if request:
                    return {"update": Update(answers=request.id, error=i18n.t("error.failed")).model_dump()}
        return {}

    async def _send(self, message: Message) -> None:
        with suppress(*CLOSED):
            text = json.dumps(message, ensure_ascii=False)
            await self._socket.send_text(text.encode(errors="replace").decode())

    def _set_presence(self, awake: bool) -> None:
        session = self._client and self._client.session
        now = (session.id, session.role.seat, awake) if session else (None, None, awake)
        if now != (self.game, self.seat, self.awake):
            seated = self.seat is not None or now[1] is not None
            self.game, self.seat, self.awake = now
            fingers.gone(self)
            if seated:
                hub.presence_changed()

    def _written(self) -> object:
        with suppress(OSError):
            found = self._file.stat()
            return found.st_mtime_ns, found.st_size, found.st_ino
        return None
