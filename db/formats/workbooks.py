"""The rows of an xlsx, xls or ods workbook.

The reader lays out a full grid, so one far-off cell can ask for gigabytes, and when it cannot have them it
ends its whole process. So it gets one of its own, with a limit on memory and on time.
"""

import json
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from db.formats.files import MB
from engine.errors import VeladaError

MAX_UNPACKED = 40 * MB
PATIENCE = 15  # seconds

Line = tuple[int, list[str]]  # a row's number and its cells


def is_one(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


@lru_cache(maxsize=1)  # A page reads its file again after each answer.
def read(data: bytes, rows: int, columns: int) -> dict[str, list[Line]]:
    """The visible sheets by title, each cut to that many filled rows and that many columns."""
    program = Path(__file__).with_name("workbook_process.py")
    command = [sys.executable, "-P", str(program), str(rows), str(columns), str(MAX_UNPACKED)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        raise VeladaError("sheet_sprawls") from None
    if b"ImportError" in done.stderr or b"ModuleNotFoundError" in done.stderr:  # no fault of the file
        raise ImportError(done.stderr.decode(errors="replace"))
    if done.returncode:
        starved = re.search(b"memory allocation|MemoryError|[Cc]ell limit", done.stderr)
        raise VeladaError("sheet_sprawls" if starved else "sheet_damaged")
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise VeladaError(answer, limit=MAX_UNPACKED // MB)
    return {title: [(number, cells) for number, cells in lines] for title, lines in answer.items()}
