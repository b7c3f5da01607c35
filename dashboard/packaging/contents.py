"""What every download holds: Python and the packages, pruned and compiled, with their licences."""

import shutil
import subprocess
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from dashboard.packaging import runtime
from dashboard.packaging.unused import FILES, PACKAGES
from engine.text import LANGUAGES


def fill(system: str, folder: Path) -> None:
    runtime.install_python(system, folder)
    runtime.install_packages(system, folder)
    packages = folder / runtime.SYSTEMS[system].packages
    if system == "windows":
        # Windows looks beside a module for its libraries, whatever is on the PATH.
        for library in folder.glob("Library/bin/*.dll"):
            if not (folder / library.name).exists():
                library.rename(folder / "DLLs" / library.name)
    _prune(folder, packages)
    _gather_licences(folder / runtime.LICENCES, packages)
    _compile(packages.parent)


def _prune(folder: Path, packages: Path) -> None:
    unused = [path for pattern in FILES for path in folder.glob(pattern)]
    unused += [path for name in PACKAGES for path in packages.glob(f"{name}*")]
    word_lists = (packages / "simplemma/strategies/dictionaries/data").glob("*.plzma")
    unused += [path for path in word_lists if path.stem not in LANGUAGES]
    for path in unused:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _gather_licences(licences: Path, packages: Path) -> None:
    for package in distributions(path=[str(packages)]):
        for file in package.files or ():
            named = file.name.lower().startswith(("licen", "copying", "notice", "ofl"))
            if (named and file.suffix != ".py") or "licenses" in file.parts:
                copy = licences / f"{package.name}-{package.version}" / "-".join(file.parts[1:])
                copy.parent.mkdir(exist_ok=True)
                shutil.copy(packages / file, copy)
    # Streamlit's wheel names the Apache License 2.0 but lacks its text, which OpenSSL's file holds.
    streamlit = licences / next(packages.glob("streamlit-*.dist-info")).stem
    streamlit.mkdir(exist_ok=True)
    shutil.copy(next(licences.glob("openssl-*/LICENSE.txt")), streamlit)


def _compile(library: Path) -> None:
    """Bytecode is the same on every system. It is not checked by date, since unpacking may change dates."""
    with TemporaryDirectory() as compiler:
        runtime.install_python("linux", Path(compiler))
        options = ["-q", "-f", "--invalidation-mode", "unchecked-hash", "-s", str(library)]
        subprocess.run([f"{compiler}/bin/python3", "-I", "-m", "compileall", *options, library], check=True)
