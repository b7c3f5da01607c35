"""`python run.py`, on a clone so small that pip needs no network."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# Writes the clone's path into a .pth file as UTF-8, as the real backend does.
BACKEND = """
import os, zipfile
def build_editable(folder, config_settings=None, metadata_directory=None):
    with zipfile.ZipFile(os.path.join(folder, name := "velada-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("_velada.pth", os.getcwd())
        wheel.writestr("needed.py", "")
        about = "Metadata-Version: 2.1\\nName: velada\\nVersion: 1\\n" + os.environ.get("REQUIRES", "")
        wheel.writestr("velada-1.dist-info/METADATA", about)
        wheel.writestr("velada-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("velada-1.dist-info/RECORD", "")
    return name
"""


@pytest.fixture
def clone(tmp_path):
    root = tmp_path / "José"
    files = {
        "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
        "backend.py": BACKEND,
        "requirements.lock": "rusty==1",
        ".streamlit/config.toml": "",
        "dashboard/__main__.py": "import needed; print('running')",
        "index/rusty-1.tar.gz": "",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    shutil.copy(Path(__file__).parents[1] / "run.py", root)
    return root


def run(clone, **more):
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (clone / "index").as_uri(), "PYTHONPATH": ""}
    done = subprocess.run(
        [sys.executable, clone / "run.py"], env=os.environ | offline | more, capture_output=True, text=True
    )
    return done.stdout.strip(), done.stderr


@pytest.mark.slow
def test_it_names_a_dependency_without_a_wheel_and_mends_its_own_environment(clone):
    assert "rusty has no wheel for Python 3" in run(clone, REQUIRES="Requires-Dist: rusty")[1]
    assert run(clone)[0] == "running"
    assert run(clone) == ("running", "")
    (link,) = (clone / ".venv").rglob("_velada.pth")
    assert link.read_bytes().isascii()

    link.write_text("")  # as when Python skips it
    assert run(clone) == ("running", "")
    installed = runpy.run_path(str(clone / "run.py"))["installed"]
    assert installed()
    link.with_name("needed.py").unlink()
    assert installed() is None
    link.parent.rename(link.parent.with_name("for-the-old-python"))  # as after an upgrade
    assert run(clone)[0] == "running"


def test_on_windows_for_arm_it_advises_the_x64_python_and_not_an_older_one():
    no_wheel = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))["no_wheel"]
    assert "x64 build" in no_wheel("pyarrow", "win-arm64") and "older" not in no_wheel("pyarrow", "win-arm64")
    assert "older" in no_wheel("pyarrow", "win-amd64")
