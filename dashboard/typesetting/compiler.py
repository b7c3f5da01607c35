"""Runs Typst in a process of its own, because it never gives back the memory that it has used."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from engine.errors import VeladaError

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}  # in millimetres
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Only Windows would open one.

# A `sheet` is a PDF that must be printed at its true size.
Output = Literal["pdf", "sheet", "png"]


def typeset(template: Path, data: object, drawings: Mapping[str, str], output: Output) -> bytes:
    """The template can read `data.json`, each drawing by its name, and the .typ and .svg files beside it.

    Text reaches Typst only as JSON strings, which it never reads as markup.
    """
    files = {
        each.name: each.read_bytes() for each in template.parent.iterdir() if each.suffix in (".typ", ".svg")
    }
    files |= {name: svg.encode() for name, svg in drawings.items()}
    files |= {"main.typ": template.read_bytes(), "data.json": json.dumps(data).encode()}
    done = subprocess.run(
        [sys.executable, "-P", str(Path(__file__).with_name("process.py")), output],
        input=pickle.dumps(files),
        capture_output=True,
        env=os.environ | {"RAYON_NUM_THREADS": "1"},  # The other cores are left to the tables.
        creationflags=NO_CONSOLE,
        check=False,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise VeladaError("typesetting_failed", cause=said or done.returncode)
    return done.stdout


def whole_page(svg: str, output: Output, title: str = "", lang: str = "en") -> bytes:
    """One drawing, on a page of its own size."""
    template = Path(__file__).with_name("whole_page.typ")
    return typeset(template, {"title": title, "lang": lang}, {"page.svg": svg}, output)
