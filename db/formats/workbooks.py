"""The rows of an xlsx, xls or ods workbook.

The reader lays out a full grid, so one far-off cell can ask for gigabytes, and when it cannot have them it
ends its whole process. So it gets one of its own, with a limit on memory and on time.
"""

import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import psutil

from db.formats.files import MB
from engine.errors import VeladaError

MAX_UNPACKED = 40 * MB
MEMORY = 600 * MB
PATIENCE = 15  # seconds

_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Only Windows has it, or needs it.

Line = tuple[int, list[str]]  # a row's number and its cells


def is_one(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


@lru_cache(maxsize=1)  # A page reads its file again after each answer.
def read(data: bytes, rows: int, columns: int) -> dict[str, list[Line]]:
    """The visible sheets by title, each cut to that many filled rows and that many columns."""
    program = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(program), str(rows), str(columns), str(MAX_UNPACKED)]
    done = _run_within_limits(command, data)
    if b"ImportError" in done.stderr or b"ModuleNotFoundError" in done.stderr:  # no fault of the file
        raise ImportError(done.stderr.decode(errors="replace"))
    if done.returncode:
        starved = re.search(b"memory allocation|MemoryError|[Cc]ell limit", done.stderr)
        raise VeladaError("sheet_sprawls" if starved else "sheet_damaged")
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise VeladaError(answer, limit=MAX_UNPACKED // MB)
    return {title: [(number, cells) for number, cells in lines] for title, lines in answer.items()}


def _run_within_limits(command: list[str], data: bytes) -> subprocess.CompletedProcess[bytes]:
    """The process is watched from outside, since macOS and Windows have no `setrlimit` for memory."""
    pipe, deadline = subprocess.PIPE, time.monotonic() + PATIENCE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=_NO_WINDOW) as process,
        ThreadPoolExecutor(1) as thread,
    ):
        output = thread.submit(process.communicate, data)
        try:
            while not wait([output], timeout=0.01).done:
                if time.monotonic() > deadline or _memory(process.pid) > MEMORY:
                    raise VeladaError("sheet_sprawls")
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *output.result())


def _memory(pid: int) -> int:
    with suppress(psutil.Error):  # It has just ended.
        process = psutil.Process(pid)
        # On Windows, an environment's python.exe only starts the real one, and takes it along when killed.
        started = process.children() if psutil.WINDOWS else ()
        return sum(each.memory_info().rss for each in (process, *started))
    return 0
