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
from dashboard.server.ports import GuestAddress
from engine.errors import VeladaError

APART = 100  # ports between the owner's and the guests', clear of those that another Velada tries first
CONNECTIONS = 200
GOODBYE = 0.5  # seconds in which phones are told that the invitation has closed


class GuestServer:
    def __init__(
        self, folder: Path, owner_port: int, address: GuestAddress, loop: asyncio.AbstractEventLoop
    ) -> None:
        self._folder, self._address, self._loop = folder, address, loop
        self._first = address.port or owner_port + (APART if owner_port < 65000 else -APART)
        self._open: dict[_Listener, Future[None]] = {}
        self._invitations = invitations_in(folder)
        self._invitations.listen, self._invitations.public_url = self._listen, address.public_url
        self._invitations.resume()
        if address.public_url:  # Only this machine can reach it, and its proxy should never find it shut.
            self._invitations.port = self._invitations.port or self._listen(0)

    async def shut(self) -> None:
        for listener in self._open:
            listener.should_exit = True
        await asyncio.gather(*map(asyncio.wrap_future, self._open.values()))

    def _listen(self, wanted: int) -> int:
        public, fixed = self._address.public_url, self._address.port
        try:
            if fixed and wanted not in (0, fixed):
                raise VeladaError("port_busy", port=wanted)
            port = ports.free(wanted or fixed, self._first)
            bound = socket.create_server(("127.0.0.1" if public else "0.0.0.0", port))
        except (VeladaError, OSError) as error:
            raise VeladaError("port_busy" if fixed else "no_guest_port", port=self._first) from error
        config = uvicorn.Config(
            guests.app(self._folder, port, public),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=bool(public),
            forwarded_allow_ips="127.0.0.1",
            ws_max_size=guests.LARGEST,
            ws_per_message_deflate=False,
            limit_concurrency=CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        listener = _Listener(config, self._invitations, bound)
        self._open = {other: serving for other, serving in self._open.items() if not serving.done()}
        self._open[listener] = asyncio.run_coroutine_threadsafe(listener.serve([bound]), self._loop)
        return port


class _Listener(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, invitations: Invitations, bound: socket.socket) -> None:
        super().__init__(config)
        self._invitations, self._bound, self._address = invitations, bound, bound.getsockname()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The owner's server handles them.

    async def on_tick(self, counter: int) -> bool:
        if counter % 2 == 0 and await run_in_threadpool(self._is_unused):
            for server in self.servers:
                server.close()
            await asyncio.sleep(GOODBYE)
            return True
        # On Windows, asyncio closes the listening socket when one connection is aborted: CPython issue 93821.
        if self._bound.fileno() == -1:
            self._bound = socket.create_server(self._address)
            await self.startup([self._bound])
        return await super().on_tick(counter)

    def _is_unused(self) -> bool:
        self._invitations.close_lapsed()
        return not self._invitations.public_url and self._invitations.release_port()
