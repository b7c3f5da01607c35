"""Finding a port that no other program listens on, and where guests are to find Velada."""

import errno
import socket
import sys
from typing import NamedTuple

from engine.errors import VeladaError


class GuestAddress(NamedTuple):
    port: int = 0  # or any
    public_url: str = ""  # of the owner's HTTPS proxy or tunnel, which passes requests on to that port


def free(wanted: int | None, first: int) -> int:
    # macOS and Windows let loopback bind beside another program's wildcard, and `localhost` may mean IPv6.
    for port in [wanted] if wanted else range(first, first + 50):
        if not any(_taken(address, port) for address in ("127.0.0.1", "0.0.0.0", "::1", "::")):
            return port
    raise VeladaError("port_busy", port=wanted or first)


def _taken(address: str, port: int) -> bool:
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            if sys.platform != "win32":  # on Windows this would take a port that is in use
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
    except OSError as error:
        return ":" not in address or error.errno == errno.EADDRINUSE  # a machine may have no IPv6
    return False
