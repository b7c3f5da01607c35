"""Jinja, set up in one way for every folder of templates."""

import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension


class _Unindented(Extension):
    """Drops the indentation that djlint adds, which would show as spaces inside a line of text."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^[ \t]+", "", source)


def environment(folder: Path) -> Environment:
    return Environment(
        loader=FileSystemLoader(folder),
        extensions=[_Unindented],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
