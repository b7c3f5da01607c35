"""The Linux download beside a clone. It is built afresh, so that both hold the same code."""

import subprocess
import sys

from tests.benchmarks.speed import LAUNCHES, launch_medians, ratio, stocked
from tests.browser.harness import Server
from tests.downloads.installs import OnLinux


def launch(browser, scratch):
    subprocess.run([sys.executable, "-m", "dashboard.packaging", "linux"], check=True, capture_output=True)
    download, folder = OnLinux(scratch / "download"), stocked(scratch, 100)
    download.install()
    packaged, clone = launch_medians(browser, Server(folder, command=(download.program,)), Server(folder))
    yield ratio(f"The Linux download's launch, median of {LAUNCHES}", packaged, clone, "a clone", 1.2)
