"""Follows "Add a language" in docs/extending.md on a copy of the project, and then uses that language."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_fourth_language_is_one_line_and_the_files_that_the_guide_lists(tmp_path):
    for folder in ("dashboard", "db", "engine", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copy(ROOT / "velada.py", tmp_path)

    text = tmp_path / "engine" / "text.py"
    text.write_text(text.read_text("utf-8").replace('"es", "fr")', '"es", "fr", "pt")'), "utf-8")
    guide = (ROOT / "docs" / "extending.md").read_text("utf-8")
    for pattern in re.findall(r"\| `(\S+/pt\b[^/`]*)/?`", guide):
        for source in tmp_path.glob(pattern.replace("/pt", "/es")):
            copy = shutil.copytree if source.is_dir() else shutil.copy
            copy(source, source.with_name("pt" + source.name.removeprefix("es")))
    # A few real translations show that the new files are the ones in use.
    for file, spanish, portuguese in (
        ("dashboard/locales/pt/grammar.toml", 'locale = "es"', 'locale = "pt"'),
        ("db/formats/languages/pt.toml", "Nuestras cartas", "As nossas cartas"),
        ("db/formats/languages/pt.toml", "Localización", "Sítio"),
        ("db/formats/languages/pt.toml", "jugadores", "jogadores"),
        ("db/formats/languages/pt.toml", "español, Spanish, espagnol", "português"),
    ):
        path = tmp_path / file
        path.write_text(path.read_text("utf-8").replace(spanish, portuguese), "utf-8")

    checks = ["tests/languages/in_portuguese.py", "tests/languages/test_files.py"]
    catalogues = (
        "tests/dashboard/test_catalogues.py::test_every_language_has_the_same_keys_and_placeholders[pt]"
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *checks, catalogues],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
