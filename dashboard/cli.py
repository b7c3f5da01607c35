"""The `velada` command."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from dashboard.commands import archive, deck, printing, serve, upkeep, words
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
    for module in (archive, upkeep, words, deck, printing):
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
        _run(options)
    except BrokenPipeError:  # `velada plays | head`
        _drop_output()
    except VeladaError as error:
        print(f"velada: {i18n.explain(error)}", file=sys.stderr)
        if "db.sqlite.connection" in sys.modules:  # else the data was never opened
            upkeep.offer_recovery(error, repair_tried=getattr(options, "repair", False))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(options: argparse.Namespace) -> None:
    try:
        options.run(options)
        sys.stdout.flush()
    except (VeladaError, BrokenPipeError):
        raise
    except OSError as error:
        # Whatever has a file's name says its own faults, so one without is the output's.
        if sys.platform == "win32" and error.errno == errno.EINVAL and not (error.filename or error.winerror):
            raise BrokenPipeError from None  # That is how Windows says it.
        if error.filename or error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
            raise
        _drop_output()
        raise VeladaError("output_failed" if error.errno == errno.EIO else "output_full") from None
    except Exception:
        from db.games.recovery import suspecting_damage  # late: `velada check` needs no database

        with suspecting_damage():
            raise


def _drop_output() -> None:
    """Or Python would try to write it once more on leaving."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
