"""The live dashboard inside a notebook: a server of its own, on loopback, and a frame round it."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from dashboard.notebook import cells
from dashboard.server import ports
from dashboard.shell.i18n import t
from engine.errors import VeladaError

FIRST_PORT = 8801  # clear of the command's own, and of its guests'
PATIENCE = 120  # seconds
# Services that run the kernel on a computer of their own, by a variable that each sets.
HOSTED = {
    "JUPYTERHUB_SERVICE_PREFIX": "JupyterHub",
    "COLAB_RELEASE_TAG": "Colab",
    "KAGGLE_KERNEL_RUN_TYPE": "Kaggle",
}


class _Server:
    def __init__(self, folder: Path) -> None:
        self.port = ports.free(None, FIRST_PORT)
        self._alive = socket.create_server(("127.0.0.1", 0))  # The server ends when this closes.
        both_ports = map(str, (self.port, self._alive.getsockname()[1]))
        paths = (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))
        settings = {"VELADA_DATA": str(folder), "PYTHONPATH": os.pathsep.join(filter(None, paths))}
        with TemporaryFile() as log:
            # In a session of its own, so that interrupting a cell does not stop it.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "dashboard.server.framed", *both_ports],
                env=os.environ | settings, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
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
        self.process.wait()
        self._alive.close()


_servers: dict[Path, _Server] = {}


@dataclass(frozen=True)
class Dashboard:
    url: str  # empty where it cannot be shown
    _server: _Server | None
    _height: int
    _note: str

    def close(self) -> None:
        """Stop its server, which otherwise ends with the kernel."""
        if self._server:
            self._server.stop()

    def __repr__(self) -> str:
        return f"Dashboard(url={self.url!r})" if self.url else self._note

    def _repr_html_(self) -> str:
        return cells.render("frame.html", url=self.url, height=self._height, note=self._note)


def show(folder: Path, address: str, height: int) -> Dashboard:
    for variable, service in HOSTED.items():
        if variable in os.environ:
            # The browser could not reach a server there, and everyone else on that computer could.
            return Dashboard("", None, height, t("notebook.hosted", service=service))
    folder = folder.resolve()
    if folder not in _servers or _servers[folder].process.poll() is not None:
        _servers[folder] = _Server(folder)
    server = _servers[folder]
    return Dashboard(f"http://localhost:{server.port}{address}", server, height, t("notebook.if_empty"))
