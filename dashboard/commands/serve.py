"""`velada` with no command: the dashboard."""

import argparse
import gc
import os
import re
import signal
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

from dashboard.server.ports import GuestAddress
from engine.errors import VeladaError

DEMO_GAMES, DEMO_SEED = 40, 1


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let in other screens that hold the access key")
    parser.add_argument("--new-key", action="store_true", help="with --lan: renew the access key")
    parser.add_argument(
        "--guest-port", type=int, metavar="N", help="default: the first free one from 100 above"
    )
    parser.add_argument(
        "--public-url", metavar="URL", help="with --guest-port: your HTTPS proxy or tunnel to it"
    )
    parser.add_argument("--demo", action="store_true", help="use a throwaway folder of simulated games")
    parser.set_defaults(run=_serve, listening=None)


def _serve(options: argparse.Namespace) -> None:
    for port in (options.port, options.guest_port):
        if port is not None and not 0 < port < 65536:
            raise VeladaError("bad_port", port=port)
    if options.public_url is not None and not options.guest_port:
        raise VeladaError("url_needs_port")
    guests = GuestAddress(options.guest_port or 0, _site(options.public_url))
    if options.new_key and not options.lan:
        raise VeladaError("key_needs_lan")
    gc.disable()  # until the modules are loaded: collecting among them is a fifth of the launch
    from dashboard.server.launch import serve
    from db.sqlite.folder import data_folder

    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        cleanup.callback(gc.enable)
        if options.demo:
            from db.games.simulate import simulate
            from db.sqlite.second_folder import DEMO_PREFIX
            from db.sqlite.store import Store

            signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed then too
            folder = TemporaryDirectory(prefix=DEMO_PREFIX, ignore_cleanup_errors=True)
            os.environ["VELADA_DATA"] = cleanup.enter_context(folder)
            simulate(Store(), DEMO_GAMES, DEMO_SEED)
        serve(
            data_folder(),
            options.port,
            browser=not options.no_browser,
            lan=options.lan,
            new_key=options.new_key,
            guests=guests,
            listening=options.listening,
        )


def _site(url: str | None) -> str:
    """As a browser writes it in the Origin header."""
    if url is None:
        return ""
    if not (
        found := re.fullmatch(r"(https://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)/?", url.strip().lower())
    ):
        raise VeladaError("bad_public_url", url=url)
    return found[1].removesuffix(":443")
