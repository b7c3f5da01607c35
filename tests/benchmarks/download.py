"""The Linux download beside a clone. It is built afresh, so that both hold the same code."""

import subprocess
import sys
from statistics import median

from tests.benchmarks.speed import LAUNCHES, first_paint, ratio, stocked
from tests.browser.harness import Server
from tests.downloads.installs import OnLinux


def launch(browser, scratch):
    subprocess.run([sys.executable, "-m", "dashboard.packaging", "linux"], check=True, capture_output=True)
    download, folder = OnLinux(scratch / "download"), stocked(scratch, 100)
    download.install()
    servers = (Server(folder, command=(download.program,)), Server(folder))
    pairs = [[first_paint(browser, server) for server in servers] for _ in range(LAUNCHES)]
    packaged, clone = (median(times) for times in zip(*pairs, strict=True))
    yield ratio(f"The Linux download's launch, median of {LAUNCHES}", packaged, clone, "a clone", 1.2)
