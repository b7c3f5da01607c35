"""A guest's websocket: its taps come down it, within limits, and its pictures are pushed up it."""

import asyncio
import threading
import time
from collections.abc import Callable
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from dashboard.server.live import Line, Message
from dashboard.shell import i18n, ui
from dashboard.table import news
from dashboard.table.guest import Guest, Picture

LARGEST = 64 * 1024  # bytes in a message
RATE, BURST, TAP = 60, 300, 3  # messages a second, how many may come at once, and what a tap counts for
SILENCE = 7  # seconds. A locked phone's socket can look open, so one that is awake keeps saying so.
TABS, AT_THE_DOOR = 3, 16  # lines for one device, and for all those that have no place
TOO_MUCH = 1008


class GuestLine(Line):
    def __init__(self, socket: WebSocket, folder: Path, code: str, device: str) -> None:
        super().__init__(socket, folder)
        self.awake, self.device, self.began = False, device, time.monotonic()
        self._code, self._screen = code, None  # its answers come from its own Sitting
        self._lang = i18n.of_request(socket.cookies, socket.headers)
        self._guest: Guest | None = None
        self._turn = threading.Lock()  # so that its pictures leave in the order in which they were drawn
        self._credit, self._counted = float(BURST), self.began
        self._replaced = False

    async def run(self) -> None:
        """The newest lines of a device replace its oldest, so a dead one never locks a phone out."""
        others = [line for line in tuple(news.lines) if isinstance(line, GuestLine)]
        others.sort(key=lambda line: -line.began)
        own = [line for line in others if line.device == self.device]
        for line in (*own[TABS - 1 :], *[line for line in others if line.game is None][AT_THE_DOOR - 1 :]):
            line._replaced = True
        await super().run()

    async def _receive(self) -> str:
        try:
            async with asyncio.timeout(SILENCE):
                text = await super()._receive()
        except TimeoutError:
            raise WebSocketDisconnect from None
        await self._spend(1)
        return text

    async def _spend(self, cost: int) -> None:
        now = time.monotonic()
        self._credit, self._counted = min(BURST, self._credit + (now - self._counted) * RATE) - cost, now
        if self._credit < 0 or self._replaced:
            await self._socket.close(TOO_MUCH)
            raise WebSocketDisconnect

    async def _hear(self, message: object) -> None:
        match message:
            case {"tap": tap}:
                await self._spend(TAP - 1)
                await self._draw(lambda guest: guest.hear(tap))
            case _:
                await super()._hear(message)

    async def _watch(self, game: str | None, awake: bool) -> None:
        """Its game is the evening's to say, and not the screen's."""
        first = self._guest is None
        if first:
            self._guest = Guest(await run_in_threadpool(ui.store), self._code, self.device, game or "")
        if first or awake != self.awake:
            self._be(self.game, self.seat, awake)
            self.say({})

    def _be(self, game: str | None, seat: int | None, awake: bool) -> None:
        if (game, seat, awake) != (self.game, self.seat, self.awake):
            if self.awake and self.game:
                super()._gone()
            counted = (self.awake and self.seat is not None) or (awake and seat is not None)
            self.game, self.seat, self.awake = game, seat, awake
            if counted:
                news.stir()

    def _gone(self) -> None:
        self._guest = None
        self._be(self.game, self.seat, awake=False)

    async def _told(self, message: Message) -> Message:
        """Where the host's screen is told a stamp, a guest that is awake is sent the picture."""
        if message and "stamp" not in message:
            return message
        if self.awake:
            await self._draw(lambda guest: guest.look(message.get("stamp", "")))
        return {}

    async def _draw(self, ask: Callable[[Guest], Picture | None]) -> None:
        def draw(guest: Guest) -> None:
            with self._turn, i18n.speaking(self._lang):
                if picture := ask(guest):
                    self.say({"picture": picture})

        if guest := self._guest:
            await run_in_threadpool(draw, guest)
            sitting = guest.sitting
            self._be(sitting.id if sitting else None, sitting.viewer if sitting else None, self.awake)
