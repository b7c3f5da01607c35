"""The `velada` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from dashboard.commands import archive, deck, serve, upkeep, words
from dashboard.shell import i18n
from engine.errors import VeladaError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(1, f"{self.format_usage()}{self.prog}: {message}\n")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="velada", description="An unofficial companion for the board games Espinas and Spirit."
    )
    commands = top.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    serve.add_options(top)
    for module in (archive, upkeep, words, deck):
        module.add_parsers(commands)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    i18n.follow(lambda: i18n.supported(os.environ.get("VELADA_LANG")))
    top = parser()
    options = top.parse_args(arguments)
    if options.command and options.demo:  # it would otherwise act on the real games
        top.error("--demo starts the dashboard, and takes no command")
    try:
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # `velada plays | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except VeladaError as error:
        print(f"velada: {i18n.explain(error)}", file=sys.stderr)
        if error.key == "db_damaged":
            archive.offer_recovery()
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
