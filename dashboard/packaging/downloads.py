"""Each system's folder around the same contents, and the one file that holds it."""

import plistlib
import shutil
import subprocess
import tarfile
import tomllib
from io import BytesIO
from pathlib import Path

from PIL import Image

from dashboard.packaging import contents
from dashboard.packaging.runtime import ROOT, SYSTEMS
from dashboard.typesetting.compiler import whole_page

HERE, DIST = Path(__file__).parent, ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
NAMES = {
    "windows": f"velada-{VERSION}-windows-x64.exe",
    "linux": f"velada-{VERSION}-linux-x64.tar.xz",
    "macos": f"velada-{VERSION}-macos-arm64.tar.xz",
}
# The installer deletes this folder whole, so it has a name that no folder of the user's would have.
RUNTIME = "velada-runtime"


def build(system: str, scratch: Path) -> Path:
    file = scratch / NAMES[system]
    if system == "windows":
        _nsis("installer.nsi", windows(scratch), file)
    else:
        folder = linux(scratch) if system == "linux" else macos(scratch)
        with tarfile.open(file, "w:xz", preset=3) as archive:
            archive.add(folder, folder.name, filter=_for_anyone)
    return file


def windows(scratch: Path) -> Path:
    folder = scratch / "Velada"
    contents.fill("windows", folder / RUNTIME)
    _icon().save(folder / RUNTIME / "velada.ico")
    _nsis("launcher.nsi", folder, folder / "Velada.exe")
    return folder


def linux(scratch: Path) -> Path:
    folder = scratch / "Velada"
    contents.fill("linux", folder / RUNTIME)
    _icon().save(folder / RUNTIME / "velada.png")
    for name in ("velada", "velada.desktop"):
        Path(shutil.copy(HERE / "linux" / name, folder)).chmod(0o755)
    return folder


def macos(scratch: Path) -> Path:
    inside = scratch / "Velada.app" / "Contents"
    contents.fill("macos", inside / "Resources" / RUNTIME)
    _icon().save(inside / "Resources" / "velada.icns")
    (inside / "MacOS").mkdir()
    Path(shutil.copy(HERE / "macos" / "velada", inside / "MacOS")).chmod(0o755)
    about = {
        "CFBundleName": "Velada",
        "CFBundleIdentifier": "local.velada",
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "velada",
        "CFBundleIconFile": "velada.icns",
        "CFBundleVersion": VERSION,
        "CFBundleShortVersionString": VERSION,
        "LSMinimumSystemVersion": SYSTEMS["macos"].oldest["__osx"],
        "LSArchitecturePriority": ["arm64"],  # macOS would otherwise ask for Rosetta to run a script.
        "LSUIElement": True,  # It has no window, so it has no place in the Dock.
    }
    (inside / "Info.plist").write_bytes(plistlib.dumps(about))
    return inside.parent


def _icon() -> Image.Image:
    """The page's candle, on a dark tile."""
    candle = (ROOT / "dashboard/static/candle.svg").read_text(encoding="utf-8")
    tile = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 44 44">'
        '<rect width="44" height="44" fill="#1c1614"/>'
        f'<svg x="6" y="6" width="32" height="32">{candle}</svg></svg>'
    )
    return Image.open(BytesIO(whole_page(tile, "png")))


def _nsis(script: str, folder: Path, file: Path) -> None:
    names = {"FOLDER": folder, "OUTPUT": file, "RUNTIME": RUNTIME, "VERSION": VERSION}
    defined = (f"-D{name}={value}" for name, value in names.items())
    command = ["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, str(HERE / "windows" / script)]
    subprocess.run(command, check=True)


def _for_anyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    """Without the builder's name and permissions."""
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry
