"""What a download's icon starts: one Velada for each data folder, with no terminal to report in."""

import argparse
import io
import os
import sys
import tempfile
import traceback
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

from filelock import FileLock, Timeout

from dashboard import cli
from dashboard.shell import i18n
from db.sqlite.folder import data_folder
from engine.errors import VeladaError

LOCK, LINK, LOG = "running.lock", "running.txt", "velada.log"
MAX_LOG = 1_000_000  # bytes
PATIENCE = 120  # seconds for which a second start waits for the first
REPORTED = 3  # This exit code tells the Windows launcher that the user has been told of the failure.


class _Logged(io.TextIOBase):
    """Writes to the log, and to the terminal if there is one."""

    def __init__(self, *streams: TextIO | None) -> None:
        self._streams = [stream for stream in streams if stream]

    def write(self, text: str) -> int:
        for stream in self._streams:
            with suppress(OSError, UnicodeError):  # A full disk or a closed terminal must not stop a game.
                stream.write(text)
                stream.flush()
        return len(text)


def main(arguments: Sequence[str] | None = None) -> int:
    # The processes that Velada starts must not use the settings or the packages of another Python.
    for name in [name for name in os.environ if name.startswith("PYTHON")]:
        del os.environ[name]
    os.environ["PYTHONNOUSERSITE"] = "1"
    options = cli.parser().parse_args(arguments)
    if options.command:
        return cli.main(arguments)
    i18n.follow(lambda: i18n.supported(os.environ.get("VELADA_LANG")))
    log = None
    try:
        folder = data_folder()
        folder.mkdir(parents=True, exist_ok=True)
        log = _start_log(folder / LOG)
        if options.demo:  # It has games of its own, so it may run beside the real one.
            options.run(options)
        else:
            _serve_once(folder, options)
    except (Exception, SystemExit) as error:  # Streamlit exits when it cannot listen.
        if isinstance(error, SystemExit) and not error.code:
            return 0
        _report(error, log or _start_log(Path(tempfile.mkdtemp(prefix="velada-")) / LOG), options)
        return REPORTED
    return 0


def _start_log(path: Path) -> Path:
    full = path.exists() and path.stat().st_size > MAX_LOG
    file = path.open("w" if full else "a", encoding="utf-8", errors="backslashreplace")
    _Logged(file).write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n")
    sys.stdout, sys.stderr = _Logged(file, sys.stdout), _Logged(file, sys.stderr)
    return path


def _serve_once(folder: Path, options: argparse.Namespace) -> None:
    """Whoever holds the lock serves, and writes its link once it listens. A crash releases the lock too."""
    lock, written = FileLock(folder / LOCK), folder / LINK
    for _ in range(PATIENCE * 2):
        with suppress(Timeout), lock.acquire(timeout=0.5):
            written.unlink(missing_ok=True)
            options.listening = lambda link: written.write_text(link, encoding="utf-8")
            options.run(options)
            written.unlink(missing_ok=True)
            return
        with suppress(FileNotFoundError):
            if link := written.read_text(encoding="utf-8"):
                print(i18n.t("server.already_running", link=link))
                if not options.no_browser:
                    webbrowser.open(link)
                return
    raise VeladaError("other_start_stuck")


def _report(error: BaseException, log: Path, options: argparse.Namespace) -> None:
    from dashboard.server import failure

    def words() -> list[str]:
        cause = i18n.explain(error) if isinstance(error, VeladaError) else f"{type(error).__name__}: {error}"
        return [i18n.t("server.failed"), cause, i18n.t("server.failed_advice", log=log)]

    traceback.print_exception(error)
    print(*words(), sep="\n", file=sys.stderr)
    if not options.no_browser:
        failure.show(words)


if __name__ == "__main__":
    sys.exit(main())
