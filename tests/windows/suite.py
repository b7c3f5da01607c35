"""The tests of the engine, the database and the commands, on Windows' Python under Wine.

    python run.py test tests/windows/suite.py

pytest collects this file only when it is named, so the other tests need no Wine.
"""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

from dashboard.packaging import runtime
from dashboard.packaging.runtime import ROOT
from tests.windows import wine

# Each half has a process. pytest-xdist cannot start its own from a path that is outside the code page.
HALVES = (("tests/db",), ("tests/formats", "tests/engine", "tests/dashboard/commands"))


def test_they_pass_from_a_path_with_accents_and_spaces(tmp_path):
    with wine.prefix(tmp_path / "wine") as windows:
        home = windows.drive / "José y Łucja"  # Ł is not in the system's code page.
        python, clone, temporary = home / "python", home / "velada", home / "temp"
        runtime.install_python("windows", python)
        runtime.install_packages("windows", python, [".[test]"])
        # Wine 8 lacks this call, and shutil copies without it.
        (python / "Lib/site-packages/wine.pth").write_text("import _winapi; del _winapi.CopyFile2")
        shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*_cache", ".git", ".venv", "dist"))
        temporary.mkdir()
        # Wine takes TEMP from its registry, whatever the environment says.
        setting = (r"HKCU\Environment", "/v", "TEMP", "/d", windows.path(temporary))
        windows.run("reg", "add", *setting, "/f", check=True)

        def run(folders):
            command = (python / "python.exe", "-m", "pytest", "-q", "--tb=short", *folders)
            output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
            return windows.run(*command, cwd=clone, env={"PYTHONPATH": windows.path(clone)}, **output)

        with ThreadPoolExecutor() as pool:
            halves = list(pool.map(run, HALVES))
    print(*(half.stdout for half in halves))
    assert [half.returncode for half in halves] == [0, 0]
