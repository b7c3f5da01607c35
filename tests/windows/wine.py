"""Runs Windows programs on Linux, in a Wine prefix that is used for nothing else."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

COMPILER = "x86_64-w64-mingw32-gcc"
DEBIAN_PACKAGES = "wine, wine64 and gcc-mingw-w64-x86-64-win32"

OVERRIDES = (
    "_wmi.pyd=d",  # It crashes Wine 8, and Python does without it.
    "ucrtbase=n,b",  # numpy needs Microsoft's own, which lies beside python.exe.
    "mscoree,mshtml=d",  # Wine would offer to download these two.
    "winebus.sys,mountmgr.sys=d",  # The first polls for joysticks, and the second slows every look at a file.
    "winedbg.exe=d",  # A program that crashes would wait for it for ever.
    "winemenubuilder.exe=d",  # It would copy a prefix's Start menu into the Linux desktop's.
)
# Wheels that are built with Rust ask this library for random bytes, and Wine 8 lacks it.
BCRYPTPRIMITIVES = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


class Windows:
    def __init__(self, folder):
        self.drive = folder / "drive_c"
        # Windows' Python would obey these too, and they name places on Linux.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        inherited.pop("VELADA_DATA", None)
        self.environment = inherited | {
            "WINEPREFIX": str(folder),
            "HOME": str(folder / "home"),  # Wine links its Desktop and Documents to it.
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": ";".join(OVERRIDES),
            "LC_ALL": "C.UTF-8",  # how Wine spells file names on Linux
        }

    def run(self, *command, env=None, **options):
        """As `subprocess.run`, except that `env` is added to the environment."""
        return subprocess.run(["wine", *command], **self._options(env) | options)

    def start(self, *command, env=None, **options):
        """As `run`, without waiting."""
        return subprocess.Popen(["wine", *command], **self._options(env) | options)

    def path(self, path):
        """A Linux path, as a Windows program must be given it."""
        path = Path(path).absolute()
        letter, root = ("C", self.drive) if path.is_relative_to(self.drive) else ("Z", "/")
        return f"{letter}:\\" + "\\".join(path.relative_to(root).parts)

    def _options(self, env):
        # Under Wine 8, Python cannot start if its output is a file, as pytest's capture is. A pipe will do.
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return {"env": self.environment | (env or {}), **streams}


@contextmanager
def prefix(folder):
    """A new Windows 10 in that folder. Whatever still runs in it is ended with the block."""
    assert shutil.which("wine") and shutil.which(COMPILER), f"First install Debian's {DEBIAN_PACKAGES}."
    windows = Windows(Path(folder).absolute())
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    Path(windows.environment["HOME"]).mkdir(parents=True)
    # Wine would otherwise shut down after each program, and take seconds to start again.
    subprocess.run(["wineserver", "--persistent"], env=windows.environment, check=True, **quietly)
    try:
        windows.run("wineboot", "--init", check=True)
        windows.run("winecfg", "-v", "win10", check=True)
        library = windows.drive / "windows" / "system32" / "bcryptprimitives.dll"
        build = [COMPILER, "-shared", "-o", library, "-x", "c", "-"]
        subprocess.run(build, input=BCRYPTPRIMITIVES, text=True, check=True)
        yield windows
    finally:
        subprocess.run(["wineserver", "--kill"], env=windows.environment)
