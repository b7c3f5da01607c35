"""What can be checked of Velada.app without a Mac. It builds the folder itself, and does not compress it."""

import os
import plistlib
import subprocess

import pytest
from macholib import mach_o
from macholib.MachO import MachO
from PIL import Image

from dashboard.packaging import downloads

ARM64 = 0x0100000C
OF_EVERY_MAC = ("/usr/lib/", "/System/Library/")
MACH_O = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")  # for one processor, and for several


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return downloads.macos(tmp_path_factory.mktemp("macos"))


@pytest.fixture(scope="module")
def about(app):
    return plistlib.loads((app / "Contents/Info.plist").read_bytes())


def test_the_property_list_names_a_launcher_and_an_icon_that_are_there(app, about):
    assert (app.name, about["CFBundlePackageType"]) == ("Velada.app", "APPL")
    assert os.access(app / "Contents/MacOS" / about["CFBundleExecutable"], os.X_OK)
    assert Image.open(app / "Contents/Resources" / about["CFBundleIconFile"]).format == "ICNS"


def test_no_link_leads_out_and_no_two_names_differ_only_in_case(app):
    paths = list(app.rglob("*"))
    assert [path for path in paths if not (path.exists() and path.resolve().is_relative_to(app))] == []
    assert len({str(path).casefold() for path in paths}) == len(paths)


def test_every_binary_is_signed_for_arm64_and_finds_its_libraries(app, about):
    starts = {}
    for file in filter(os.path.isfile, app.rglob("*")):
        with file.open("rb") as opened:
            starts[file] = opened.read(4)
    assert [file for file, start in starts.items() if start in (b"\x7fELF", b"MZ\x90\x00")] == []
    binaries = [file for file, start in starts.items() if start in MACH_O]
    assert {file for file in starts if file.suffix in (".so", ".dylib") or file.name == "python3"} <= {
        *binaries
    }
    names, oldest = (
        {file.name for file in binaries},
        tuple(map(int, about["LSMinimumSystemVersion"].split("."))),
    )
    for file in binaries:
        (arm,) = (each for each in MachO(file).headers if each.header.cputype == ARM64)
        commands = {load.cmd: command for load, command, _ in arm.commands}
        assert mach_o.LC_CODE_SIGNATURE in commands, file  # A Mac with this processor runs no other.
        assert divmod(commands[mach_o.LC_BUILD_VERSION].minos >> 8, 256) <= oldest, file
        for *_, library in arm.walkRelocatables():
            bundled = library.startswith("@") and library.rpartition("/")[2] in names
            assert bundled or library.startswith(OF_EVERY_MAC), (file, library)


def test_the_launcher_passes_its_arguments_to_the_apps_python(app, tmp_path):
    launcher = tmp_path / "My apps/Velada.app/Contents/MacOS/velada"
    python = f"Contents/Resources/{downloads.RUNTIME}/bin/python3"
    assert os.access(app / python, os.X_OK)
    stand_in = launcher.parents[2] / python
    for file, text in (
        (launcher, (app / "Contents/MacOS/velada").read_text()),
        (stand_in, "#!/bin/sh\necho $@"),
    ):
        file.parent.mkdir(parents=True)
        file.write_text(text)
        file.chmod(0o755)
    assert subprocess.check_output([launcher, "--demo"]) == b"-I -m dashboard.desktop --demo\n"
