"""The listener for guests: on a port of its own, open to the network only while there is an invitation.

A guest is known by the port that it reached, and never by its address. Nobody on this port is the owner.
"""

import asyncio
import socket
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.concurrency import run_in_threadpool

from dashboard.play.invitations import Invitations, invitations_in
from dashboard.server import guests, ports
from engine.errors import VeladaError

APART = 100  # ports between the owner's and the guests', clear of those that another Velada tries first
CONNECTIONS = 200
GOODBYE = 0.5  # seconds in which phones are told that the invitation has closed


class GuestServer:
    def __init__(self, folder: Path, owner_port: int, loop: asyncio.AbstractEventLoop) -> None:
        self._folder, self._loop = folder, loop
        self._first = owner_port + (APART if owner_port < 65000 else -APART)
        self._open: dict[_Listener, Future[None]] = {}
        self._invitations = invitations_in(folder)
        self._invitations.listen = self._listen
        self._invitations.resume()

    async def shut(self) -> None:
        for listener in self._open:
            listener.should_exit = True
        await asyncio.gather(*map(asyncio.wrap_future, self._open.values()))

    def _listen(self, wanted: int) -> int:
        try:
            port = ports.free(wanted, self._first)
            bound = socket.create_server(("0.0.0.0", port))
        except (VeladaError, OSError) as error:
            raise VeladaError("no_guest_port", port=self._first) from error
        config = uvicorn.Config(
            guests.app(self._folder, port),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            ws_max_size=guests.LARGEST,
            ws_per_message_deflate=False,
            limit_concurrency=CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        listener = _Listener(config, self._invitations, port)
        self._open = {other: serving for other, serving in self._open.items() if not serving.done()}
        self._open[listener] = asyncio.run_coroutine_threadsafe(listener.serve([bound]), self._loop)
        return port


class _Listener(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, invitations: Invitations, port: int) -> None:
        super().__init__(config)
        self._invitations, self._port = invitations, port

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The owner's server handles them.

    async def on_tick(self, counter: int) -> bool:
        if counter % 2 == 0 and await run_in_threadpool(self._invitations.port) != self._port:
            for server in self.servers:
                server.close()
            await asyncio.sleep(GOODBYE)
            return True
        return await super().on_tick(counter)
