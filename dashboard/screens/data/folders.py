"""Choosing a folder of the computer that runs Velada. A browser's own dialog never tells a page the path."""

# Path's own is_dir and expanduser raise on a folder that is off limits, or on an unknown user.
# ruff: noqa: PTH111, PTH112

import sys
from contextlib import suppress
from os.path import expanduser, isdir
from pathlib import Path
from string import ascii_uppercase
from urllib.parse import urlsplit
from urllib.request import url2pathname

import streamlit as st

from dashboard.shell import ui
from dashboard.shell.i18n import t
from db.sqlite.second_folder import in_time
from engine.errors import VeladaError

MOST = 40  # folders to tap; any other can be typed
_BOX = "folder-path"
# Where sync programs put their folders, under the home folder.
_SYNCED = (
    "OneDrive*", "Dropbox*", "Google Drive*", "My Drive*", "iCloudDrive", "Nextcloud*",
    "Library/CloudStorage/*",
)  # fmt: skip
_ICLOUD = "Library/Mobile Documents/com~apple~CloudDocs"


def box() -> Path | None:
    """The likely places, and a box for a path. Returns the folder that the box names."""
    places = {Path.home(): t("data.second.home")}
    with suppress(VeladaError):
        places = in_time(_synced) | in_time(_disks) | places
    _buttons(places, "place")
    return typed(ui.field(t("data.second.path"), _BOX))


def inside(folder: Path) -> None:
    """Buttons that take the box one folder up or down."""
    with suppress(VeladaError, OSError, ValueError):
        found = in_time(lambda: [each for each in folder.iterdir() if isdir(each)])
        shown = sorted((each for each in found if each.name[0] not in ".$"), key=lambda p: p.name.casefold())
        ui.say(t("data.second.inside"), "quiet")
        _buttons({folder.parent: t("data.second.up")} | {each: each.name for each in shown[:MOST]}, "inside")


def typed(text: str) -> Path | None:
    """File managers copy a path in quotes, or as an address."""
    text = text.strip().strip("\"'“”‘’«»").strip()
    if text.startswith("file:///"):
        text = url2pathname(urlsplit(text).path)
    return Path(expanduser(text)) if text else None


def _buttons(folders: dict[Path, str], key: str) -> None:
    with ui.row(f"folders-{key}"):
        for number, (path, name) in enumerate(folders.items()):
            if str(path).isprintable():  # A name in another encoding cannot be sent to the browser.
                ui.button(
                    name, f"{key}-{number}", on_click=st.session_state.update, args=({_BOX: str(path)},)
                )


def _synced() -> dict[Path, str]:
    home = Path.home()
    found = {path: path.name for pattern in _SYNCED for path in sorted(home.glob(pattern))}
    return _existing(found | {home / _ICLOUD: "iCloud Drive"})


def _disks() -> dict[Path, str]:
    if sys.platform == "win32":
        return _existing({Path(f"{letter}:/"): f"{letter}:" for letter in ascii_uppercase[2:]})
    user = Path.home().name
    mounts = (Path("/Volumes"), Path("/media", user), Path("/run/media", user))
    return _existing({path: path.name for each in mounts for path in sorted(each.glob("*"))})


def _existing(folders: dict[Path, str]) -> dict[Path, str]:
    return {path: name for path, name in folders.items() if isdir(path)}
