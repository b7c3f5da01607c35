"""The slow libraries that the imports inside functions are there to keep out."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ON_DEMAND = {"alembic", "numpy", "openpyxl", "pandas", "pyarrow", "pypdf", "simplemma", "typst"}
RULES = {"engine.espinas.replay", "engine.spirit.state", "rapidfuzz"}

EVERY_PAGE = """
import pkgutil, dashboard.screens as screens
for module in pkgutil.walk_packages(screens.__path__, "dashboard.screens."):
    __import__(module.name)
"""
STARTS = {
    "a command": ("import dashboard.cli", {"streamlit", "sqlalchemy", "plotly", *RULES}),
    "the launch": ("import dashboard.server.launch", {"sqlalchemy", *RULES}),
    "Home": ("import dashboard.screens.home, dashboard.shell.ui as ui; ui.store()", RULES),
    "every page": (EVERY_PAGE, set()),
    "a notebook": ("import velada", {"streamlit"}),
}


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
def test_slow_libraries_are_not_loaded_before_they_are_needed(store, start):
    code, unwanted = STARTS[start]
    script = f"{code}\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.split()) & (unwanted | ON_DEMAND) == set()
