"""What `velada book` costs for 20 games and for 200, with the processes that it starts."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tests.benchmarks.speed import stocked

FEW, MANY = 20, 200


def growth(_browser, scratch):
    few, many = (cost(stocked(scratch, count), scratch / "book.pdf") for count in (FEW, MANY))
    for measure, unit, small, large in zip(("CPU time", "peak memory"), ("s", "MB"), few, many, strict=True):
        result = f"{large:.0f} {unit}, against {small:.0f} {unit} with {FEW}: {large / small:.1f}×"
        yield f"A book of {MANY} games, {measure}", result, f"≤ {MANY // FEW}×", large / small <= MANY / FEW


def cost(folder, file):
    command = [sys.executable, "-m", "dashboard", "book", str(file)]
    before, peak = os.times(), 0
    maker = psutil.Popen(command, env=os.environ | {"VELADA_DATA": str(folder)}, stdout=subprocess.DEVNULL)
    while maker.poll() is None:
        with suppress(psutil.NoSuchProcess):
            # Until a new child has begun its own program, it shows its parent's memory.
            children = [child for child in maker.children() if "book" not in child.cmdline()]
            peak = max(peak, sum(each.memory_info().rss for each in (maker, *children)))
        time.sleep(0.02)
    assert maker.returncode == 0
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, peak / 2**20
