"""The tests of the engine, the database and the commands, on Windows' Python under Wine.

    python run.py test tests/windows/suite.py

pytest collects this file only when it is named, so the other tests need no Wine.
"""

import shutil
import subprocess
from pathlib import Path

from dashboard.packaging import runtime
from tests.windows import wine

ROOT = Path(__file__).parents[2]
FOLDERS = ("tests/db", "tests/formats", "tests/engine", "tests/dashboard/commands")


def test_they_pass_from_a_path_with_accents_and_spaces(tmp_path, capfd):
    with wine.prefix(tmp_path / "wine") as windows:
        home = windows.drive / "José y Łucja"  # Ł is not in the system's code page.
        python, clone, temporary = home / "python", home / "velada", home / "temp"
        runtime.install_python("windows", python)
        runtime.install_packages("windows", python, [".[test]"])
        shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*_cache", ".git", ".venv", "dist"))
        temporary.mkdir()
        # Wine takes TEMP from its registry, whatever the environment says.
        setting = (r"HKCU\Environment", "/v", "TEMP", "/d", windows.path(temporary))
        windows.run("reg", "add", *setting, "/f", check=True)
        places = {"PYTHONPATH": windows.path(clone)}
        command = [python / "python.exe", "-m", "pytest", "-q", "--numprocesses", "2", *FOLDERS]
        done = windows.run(*command, cwd=clone, env=places, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    with capfd.disabled():
        print(done.stdout.decode(errors="replace"))
    assert done.returncode == 0
