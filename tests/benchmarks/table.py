"""The benchmark: Velada beside a one-button Streamlit page, in one run."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks import (
    book,
    coming_back,
    download,
    effort,
    fingers,
    journeys,
    memory,
    phones,
    speed,
    tables,
)
from tests.browser.harness import launch

PARTS = {
    "taps": speed.taps,
    "recording": speed.recording,
    "following": speed.following,
    "launch": speed.launch,
    "download": download.launch,
    "archive": speed.archive,
    "book": book.growth,
    "coming-back": coming_back.pages,
    "fingers": fingers.finger_to_paint,
    "journeys": journeys.pages,
    "phones": phones.six_phones,
    "phone-taps": phones.taps_each,
    "tables": tables.four_tables,
    "memory": memory.thirty_games,
    "effort": effort.whole_games,
}
LONG = {"fingers-memory": fingers.ten_minutes}  # only when named


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of {', '.join(PARTS)}; default: all of them. Or {', '.join(LONG)}",
    )
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS | LONG):
        parser.error(f"no such part: {', '.join(unknown)}")
    missed = False
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
        print(
            f"{machine}, Chromium {browser.version}\n\n| Measure | Result | Target | Met |\n|---|---|---|---|"
        )
        for part in parts:
            for measure, result, target, met in (PARTS | LONG)[part](browser, Path(scratch)):
                print(
                    f"| {measure} | {result} | {target} | {({True: 'yes', False: 'NO', None: ''})[met]} |",
                    flush=True,
                )
                missed |= met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
