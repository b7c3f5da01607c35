"""The server that a notebook starts: this machine may frame its pages, and it ends with the kernel."""

import os
import socket
import sys
import threading
from contextlib import suppress

from dashboard.server.launch import serve
from dashboard.server.ports import GuestAddress
from db.sqlite.folder import data_folder

# Jupyter on this machine, and VS Code's cell inside its window. No website can have one of these origins.
NOTEBOOKS = "http://localhost:* http://127.0.0.1:* vscode-webview: vscode-file:"


def _follow_the_kernel(port: int) -> None:
    """Not through stdin: on Windows, a thread that waits on it deadlocks the first import of numpy."""
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as kernel:
        kernel.recv(1)  # Nothing is ever sent, and the connection breaks however the kernel ends.
    os._exit(0)  # Every step is on disk already.


if __name__ == "__main__":
    own_port, kernel_port = map(int, sys.argv[1:])
    threading.Thread(target=_follow_the_kernel, args=(kernel_port,), daemon=True).start()
    serve(
        data_folder(),
        own_port,
        browser=False,
        lan=False,
        new_key=False,
        guests=GuestAddress(),
        ancestors=NOTEBOOKS,
    )
