"""Velada from Python or Jupyter. These are the only public names, and users import them from `velada`."""

from dashboard.notebook.archive import Archive
from dashboard.notebook.checkers import check, family
from dashboard.notebook.espinas import Espinas
from dashboard.notebook.refusals import VeladaError
from dashboard.notebook.spirit import Spirit

__all__ = ["Archive", "Espinas", "Spirit", "VeladaError", "check", "family"]
