"""The live dashboard inside a notebook: a server of its own, on loopback, and a frame round it."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

from dashboard.notebook import cells
from dashboard.server import ports
from engine.errors import VeladaError

FIRST_PORT = 8801  # clear of the command's own, and of its guests'
PATIENCE = 120  # seconds


class _Server:
    def __init__(self, folder: Path) -> None:
        self.port = ports.free(None, FIRST_PORT)
        paths = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))
        settings = {"VELADA_DATA": str(folder), "PYTHONPATH": os.pathsep.join(filter(None, paths))}
        with TemporaryFile() as log:
            # In a session of its own, so that interrupting a cell does not stop it.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "dashboard.server.framed", str(self.port)],
                env=os.environ | settings, stdin=subprocess.PIPE, stdout=log, stderr=log,
                start_new_session=True,
            )  # fmt: skip
            if not self._listens():
                self.stop()
                log.seek(0)
                raise VeladaError("no_dashboard", said=log.read().decode(errors="replace")[-500:])

    def _listens(self) -> bool:
        until = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < until:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), timeout=1):
                return True
            time.sleep(0.05)
        return False

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()


_servers: dict[Path, _Server] = {}


@dataclass(frozen=True)
class Dashboard:
    url: str
    _server: _Server = field(repr=False)
    _height: int = field(repr=False)

    def close(self) -> None:
        """Stop its server, which otherwise ends with the kernel."""
        self._server.stop()

    def _repr_html_(self) -> str:
        return cells.render("frame.html", url=self.url, height=self._height)


def show(folder: Path, address: str, height: int) -> Dashboard:
    folder = folder.resolve()
    if folder not in _servers or _servers[folder].process.poll() is not None:
        _servers[folder] = _Server(folder)
    return Dashboard(f"http://localhost:{_servers[folder].port}{address}", _servers[folder], height)
