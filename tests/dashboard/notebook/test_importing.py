import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def python(code, folder, path=ROOT):
    env = os.environ | {"PYTHONPATH": str(path)}
    return subprocess.run([sys.executable, "-c", code], cwd=folder, env=env, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("file", "module"),
    [
        ("db.py", "velada"),
        ("engine.py", "dashboard.api"),
        ("dashboard.py", "velada"),
        ("db/__init__.py", "velada"),
    ],
)
def test_a_file_beside_the_notebook_that_hides_one_of_ours_is_named(tmp_path, file, module):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()
    assert f"ImportError: {tmp_path / file} hides" in python(f"import {module}", tmp_path).stderr


@pytest.mark.slow
def test_a_wheel_plays_and_draws_a_dealt_game_beside_a_plain_folder_called_db(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "db").mkdir()
    code = "import velada as v; print(v.__file__, v.Espinas(list('ABC'), deck='starter-en')._repr_html_())"
    said = python(code, tmp_path, tmp_path / "site").stdout
    assert said.startswith(str(tmp_path / "site" / "velada.py")) and "The Scene at 01:00" in said
