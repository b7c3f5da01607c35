"""Velada from Python or Jupyter. These names, which `velada` offers too, are the only public ones."""

from dashboard.notebook.archive import Archive
from dashboard.notebook.checkers import check, family
from dashboard.notebook.espinas import Espinas
from dashboard.notebook.refusals import VeladaError
from dashboard.notebook.spirit import Spirit

__all__ = ["Archive", "Espinas", "Spirit", "VeladaError", "check", "family"]
