"""The Streamlit app, the `velada` command and the notebook API."""

from importlib.util import find_spec
from pathlib import Path

# Python looks beside a notebook first, where these are common names for a file.
for _spec in map(find_spec, ("db", "engine")):
    if (
        _spec
        and _spec.origin
        and Path(_spec.origin).resolve().parents[1] != Path(__file__).resolve().parents[1]
    ):
        raise ImportError(f"{_spec.origin} hides Velada's own `{_spec.name}`. Rename it, and restart Python.")
