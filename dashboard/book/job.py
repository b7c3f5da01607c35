"""A book made for a page. It has a process of its own, so that it takes no time or memory from the server."""

import os
import re
import subprocess
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from dashboard.shell.i18n import language
from dashboard.typesetting.compiler import NO_CONSOLE

_PERCENT = re.compile(r"(\d+)\s?%$")


class Job:
    """Runs `velada book`, and reads what it prints. The file lasts as long as this object."""

    def __init__(self, folder: Path, since: date, until: date, paper: str) -> None:
        self._scratch = TemporaryDirectory(prefix="velada-book-")
        self.file = Path(self._scratch.name, "book.pdf")
        self.percent, self.done = 0, False
        self.failure = ""
        options = (f"--since={since}", f"--until={until}", f"--paper={paper}")
        paths = os.pathsep.join(filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))))
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "dashboard", "book", str(self.file), *options],
            env=os.environ | {"VELADA_DATA": str(folder), "VELADA_LANG": language(), "PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            creationflags=NO_CONSOLE,
        )
        Thread(target=self._follow, args=(process,), daemon=True).start()

    def _follow(self, process: "subprocess.Popen[str]") -> None:
        said = []
        with process:
            for line in map(str.strip, process.stdout or ()):
                if found := _PERCENT.search(line):
                    self.percent = min(int(found[1]), 100)
                elif line:
                    said.append(line)
        if process.returncode:
            # A refusal is followed by advice for a terminal, and a crash ends with its cause.
            refusals = [line.removeprefix("velada: ") for line in said if line.startswith("velada: ")]
            self.failure = [str(process.returncode), *said, *refusals][-1]
        self.done = True
