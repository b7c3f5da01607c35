"""The program that `compiler.py` starts. It reads a document's files, and writes the finished document."""

import pickle
import sys
from io import BytesIO
from pathlib import Path
from typing import Final

import typst

FONTS = Path(__file__).with_name("fonts")


def at_true_size(pdf: bytes) -> bytes:
    """Ask readers not to shrink the pages to fit the printer. Typst has no setting for that."""
    from pypdf import PdfWriter  # late: only a sheet needs it
    from pypdf.generic import NameObject

    writer, written = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    writer.write(written)
    return written.getvalue()


def main(output: str) -> None:
    files = pickle.load(sys.stdin.buffer)
    kind: Final = "png" if output == "png" else "pdf"
    # Tags for screen readers would not survive the joining of a book's pieces.
    made = typst.compile(files, format=kind, font_paths=[FONTS], ppi=96, pdf_tags=output == "sheet")
    sys.stdout.buffer.write(at_true_size(made) if output == "sheet" else made)


if __name__ == "__main__":
    main(sys.argv[1])
