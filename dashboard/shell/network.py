"""Where other screens of this network can find this machine."""

import socket

import ifaddr


def addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    # A home router's range first: the others are often a VPN's or a virtual machine's.
    return sorted(
        (ip for ip in found if not ip.startswith(("127.", "169.254."))), key=lambda ip: ip[:8] != "192.168."
    )


def names() -> list[str]:
    """The addresses, then the .local name, since some releases of Safari open no websocket to an address."""
    found = addresses()
    return [*found, f"{socket.gethostname().partition('.')[0].lower()}.local"] if found else ["127.0.0.1"]
