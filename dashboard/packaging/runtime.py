"""A folder that holds Python for one system, with Velada and its locked packages."""

import asyncio
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import rattler
from rattler.package_streaming import download_and_extract

ROOT = Path(__file__).parents[2]
PYTHON = "3.12"
LICENCES = "licences"
# Python depends on these for Tk's windows, its own prompt and building extensions. Two are under the GPL.
LEFT_OUT = {"tk", "readline", "ncurses", "ld_impl_linux-64", "zstd"}


class System(NamedTuple):
    conda: str  # conda-forge's name for it
    wheels: str  # uv's name for it
    oldest: dict[str, str]  # the oldest release that the download must run on, as conda states it
    packages: str = f"lib/python{PYTHON}/site-packages"


SYSTEMS = {
    "windows": System("win-64", "x86_64-pc-windows-msvc", {"__win": "10"}, "Lib/site-packages"),
    "linux": System("linux-64", "x86_64-manylinux_2_28", {"__unix": "0", "__glibc": "2.28"}),
    "macos": System("osx-arm64", "aarch64-apple-darwin", {"__unix": "0", "__osx": "13.0"}),
}


def install_python(system: str, folder: Path) -> None:
    """conda-forge's packages are only unpacked. Installing them would write this folder's path into them."""
    asyncio.run(_unpack(SYSTEMS[system], folder))


async def _unpack(system: System, folder: Path) -> None:
    oldest = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in system.oldest.items()
    ]
    platforms = [rattler.Subdir(system.conda), rattler.Subdir("noarch")]
    specs = [f"python {PYTHON}.*"]
    for record in await rattler.solve(["conda-forge"], specs, platforms=platforms, virtual_packages=oldest):
        if record.name.normalized in LEFT_OUT:
            continue
        with TemporaryDirectory() as scratch:
            package = Path(scratch)
            await download_and_extract(rattler.Client(), record.url, package, record.sha256)
            licences = folder / LICENCES / f"{record.name.normalized}-{record.version}"
            licences.mkdir(parents=True)
            (licences / "SPDX.txt").write_text(f"{record.license}\n")
            if (package / "info/licenses").exists():
                shutil.copytree(package / "info/licenses", licences, dirs_exist_ok=True)
            shutil.rmtree(package / "info")
            shutil.copytree(package, folder, symlinks=True, dirs_exist_ok=True)


def install_packages(system: str, folder: Path, packages: Sequence[str] = (".",)) -> None:
    """Add the locked versions of those packages to that Python. "." is Velada with all that it needs."""
    target = SYSTEMS[system]
    command = [
        *(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable),
        *("--python-platform", target.wheels, "--python-version", PYTHON, "--only-binary", ":all:"),
        *("--no-binary", "velada", "--reinstall-package", "velada"),
        *("--link-mode", "copy", "--constraints", "requirements.lock"),
        *("--target", str(folder.absolute() / target.packages), *packages),
    ]
    subprocess.run(command, cwd=ROOT, check=True)
