"""Where other screens of this network can find this machine, and how their keys are checked."""

import secrets
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache

import ifaddr


def addresses() -> list[str]:
    """The default route's comes first. The others are often a virtual machine's, which no phone can reach."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    routed, usable = _default_route(), (ip for ip in found if not ip.startswith(("127.", "169.254.")))
    return sorted(usable, key=lambda ip: (ip != routed, not ip.startswith("192.168.")))


def names() -> list[str]:
    """The addresses, then the .local name, since some releases of Safari open no websocket to an address."""
    found = addresses()
    return [*found, f"{_local_name().lower()}.local"] if found else ["127.0.0.1"]


def same_secret(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode())


def _default_route() -> str:
    # Connecting a UDP socket sends nothing, and this address is reserved for examples.
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("203.0.113.1", 9))
        return str(probe.getsockname()[0])
    return ""


@cache
def _local_name() -> str:
    """A Mac answers to its LocalHostName, which is often not its host name."""
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            return subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True, timeout=2).strip()
    return socket.gethostname().partition(".")[0]
