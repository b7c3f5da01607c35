"""The server that a notebook starts: this machine may frame its pages, and it ends with the kernel."""

import os
import sys
import threading

from dashboard.server.launch import serve
from dashboard.server.ports import GuestAddress
from db.sqlite.folder import data_folder


def _follow_the_kernel() -> None:
    sys.stdin.read()  # the pipe closes however the kernel ends
    os._exit(0)  # every step is on disk already


if __name__ == "__main__":
    threading.Thread(target=_follow_the_kernel, daemon=True).start()
    here = "http://localhost:* http://127.0.0.1:*"
    serve(
        data_folder(),
        int(sys.argv[1]),
        browser=False,
        lan=False,
        new_key=False,
        guests=GuestAddress(),
        ancestors=here,
    )
