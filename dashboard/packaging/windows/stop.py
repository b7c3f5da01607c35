"""Ends the Velada that this Python belongs to, since Windows cannot replace a running program's files.

The installer runs it with the older release's Python. Every step of a game is on disk already.
"""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

assert sys.platform == "win32"
QUERY_LIMITED_INFORMATION = 0x1000


def program_of(pid: int) -> str:
    """psutil's `exe` uses an undocumented call, which Wine lacks, so no test could show that it works."""
    kernel, path = ctypes.windll.kernel32, ctypes.create_unicode_buffer(32768)
    handle = kernel.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid)
    kernel.QueryFullProcessImageNameW(handle, 0, path, ctypes.byref(ctypes.c_ulong(len(path))))
    kernel.CloseHandle(handle)
    return path.value


runtime = Path(sys.executable).parent
# The launcher is first, or it would report the end of its Python as a crash.
for program in (runtime.parent / "Velada.exe", runtime / "pythonw.exe", runtime / "python.exe"):
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and program.samefile(program_of(process.pid)):
                process.kill()
                process.wait(10)
