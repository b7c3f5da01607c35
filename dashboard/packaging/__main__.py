"""Build Velada's download for each of those systems, in dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from dashboard.packaging import downloads, runtime

MAX_BYTES = 150_000_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py package", description=__doc__)
    parser.add_argument("systems", nargs="+", choices=runtime.SYSTEMS)
    systems = set(parser.parse_args().systems)
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        sys.exit("The downloads are built on Linux, on an x86-64 processor.")
    if "windows" in systems and not shutil.which("makensis"):
        sys.exit("The Windows installer needs NSIS. On Debian or Ubuntu: sudo apt-get install nsis")
    print("Building. This needs the internet, and takes a few minutes.", file=sys.stderr)
    try:
        with ThreadPoolExecutor() as pool:
            print(*pool.map(_build, systems), sep="\n")
    except subprocess.CalledProcessError:
        sys.exit("The download could not be built: see above.")


def _build(system: str) -> str:
    with TemporaryDirectory() as scratch:
        file = downloads.build(system, Path(scratch))
        size = file.stat().st_size
        if size > MAX_BYTES:
            sys.exit(f"{file.name} would be {size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB.")
        downloads.DIST.mkdir(exist_ok=True)
        return f"{shutil.move(file, downloads.DIST / file.name)}: {size / 1e6:.0f} MB"


main()
