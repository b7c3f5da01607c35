"""`velada` with no command: the dashboard."""

import argparse
import gc
import os
import signal
import sys
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

from engine.errors import VeladaError

DEMO_GAMES, DEMO_SEED = 40, 1


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lan", action="store_true", help="let in other screens that hold the access key")
    parser.add_argument("--new-key", action="store_true", help="with --lan: renew the access key")
    parser.add_argument("--demo", action="store_true", help="use a throwaway folder of simulated games")
    parser.set_defaults(run=_serve)


def _serve(options: argparse.Namespace) -> None:
    if options.port is not None and not 0 < options.port < 65536:
        raise VeladaError("bad_port", port=options.port)
    if options.new_key and not options.lan:
        raise VeladaError("key_needs_lan")
    gc.disable()  # until the modules are loaded: collecting among them is a fifth of the launch
    from dashboard.server.launch import serve
    from db.sqlite.folder import data_folder

    with suppress(KeyboardInterrupt), ExitStack() as cleanup:
        cleanup.callback(gc.enable)
        if options.demo:
            from db.games.simulate import simulate
            from db.sqlite.store import Store

            signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the folder is removed then too
            folder = TemporaryDirectory(prefix="velada-demo-", ignore_cleanup_errors=True)
            os.environ["VELADA_DATA"] = cleanup.enter_context(folder)
            simulate(Store(), DEMO_GAMES, DEMO_SEED)
        serve(
            data_folder(),
            options.port,
            browser=not options.no_browser,
            lan=options.lan,
            new_key=options.new_key,
        )
