"""Velada from Python or Jupyter: the public names of `dashboard.api`, under the product's own."""

from importlib.util import find_spec as _find
from pathlib import Path as _Path

_found = _find("dashboard")
if _found and _found.origin and _Path(_found.origin).resolve().parents[1] != _Path(__file__).resolve().parent:
    raise ImportError(f"{_found.origin} hides Velada's own `dashboard`. Rename it, and restart Python.")

from dashboard.api import Archive, Espinas, Spirit, VeladaError, check, family  # noqa: E402

__all__ = ["Archive", "Espinas", "Spirit", "VeladaError", "check", "family"]
