"""`velada print`."""

import argparse
from pathlib import Path

from dashboard.shell import i18n
from dashboard.shell.addresses import PAPERS
from engine.errors import VeladaError
from engine.text import LANGUAGES


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    printing = commands.add_parser("print", help="write Spirit's Divination Table as a PDF")
    printing.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier PDF")
    printing.add_argument("--lang", choices=LANGUAGES, help="of its notes (default: VELADA_LANG, or en)")
    printing.add_argument("--paper", choices=PAPERS, type=str.lower, default="a4", help="default: a4")
    printing.set_defaults(run=_print)


def _print(options: argparse.Namespace) -> None:
    from dashboard.play.spirit.triangle.paper import divination_table

    file = options.file
    try:
        if file.is_file() and file.stat().st_size and not _is_pdf(file):
            raise VeladaError("print_would_overwrite", path=file)
        file.write_bytes(divination_table(options.lang or i18n.language(), options.paper))
    except OSError as error:
        raise VeladaError("print_failed", path=file, cause=error.strerror) from None
    print(i18n.t("triangle.printed", path=file))


def _is_pdf(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(5) == b"%PDF-"
