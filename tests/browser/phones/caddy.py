"""Caddy on loopback, with HTTPS from its own authority, in front of a guests' port."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from http.client import HTTPSConnection

CONFIG = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
    servers {{
        protocols h1 h2
    }}
}}
https://localhost:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{target}
}}
"""


def program(folder):
    """The machine's own, or else Debian's package, unpacked here so that no service is installed."""
    if found := shutil.which("caddy"):
        return found
    assert shutil.which("apt-get"), "These tests need Caddy. Install it, and put it on the PATH."
    if subprocess.run(["apt-get", "download", "caddy"], cwd=folder).returncode:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "download", "caddy"], cwd=folder, check=True)
    subprocess.run(["dpkg", "--extract", *folder.glob("caddy*.deb"), folder], check=True)
    return folder / "usr" / "bin" / "caddy"


def get(port, path, source="127.0.0.1", **headers):
    """Each loopback address is another client."""
    https = HTTPSConnection("localhost", port, timeout=20)
    plain = socket.create_connection(("127.0.0.1", port), 20, (source, 0))
    with ssl._create_unverified_context().wrap_socket(plain, server_hostname="localhost") as https.sock:
        https.request("GET", path, headers=headers)
        response = https.getresponse()
        response.read()
        return response


@contextmanager
def running(caddy, folder, port, target):
    (folder / "Caddyfile").write_text(CONFIG.format(port=port, target=target))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen([caddy, "run"], cwd=folder, env={"PATH": os.defpath, **homes}) as process:
        try:
            deadline = time.monotonic() + 120
            while True:
                assert process.poll() is None and time.monotonic() < deadline
                with suppress(OSError):
                    if get(port, "/").status != 502:
                        break
                time.sleep(0.1)
            yield
        finally:
            process.kill()
