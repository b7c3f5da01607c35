"""Velada from Python or Jupyter. These names, and no others in the package, are public."""

from dashboard.notebook.archive import Archive
from dashboard.notebook.checkers import check, family
from dashboard.notebook.espinas import Espinas
from dashboard.notebook.refusals import VeladaError
from dashboard.notebook.spirit import Spirit

__all__ = ["Archive", "Espinas", "Spirit", "VeladaError", "check", "family"]
