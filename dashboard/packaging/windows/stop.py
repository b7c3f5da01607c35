"""Ends the Velada that this Python belongs to, since Windows cannot replace a running program's files.

The installer runs it with the older release's Python. Every step of a game is on disk already.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

runtime = Path(sys.executable).parent
# The launcher is first, or it would report the end of its Python as a crash.
for program in (runtime.parent / "Velada.exe", runtime / "pythonw.exe", runtime / "python.exe"):
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and program.samefile(process.exe()):
                process.kill()
                process.wait(10)
