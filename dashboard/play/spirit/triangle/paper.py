"""The Divination Table as a PDF. It is the same size on either paper."""

from io import BytesIO
from math import hypot
from pathlib import Path

from fpdf import FPDF, ViewerPreferences

from dashboard.play.templates import TEMPLATES
from dashboard.shell import i18n
from engine.spirit import board
from engine.spirit.board import Point

FONT = Path(__file__).parents[3] / "static" / "fonts" / "im-fell-english.woff2"


def divination_table(lang: str, paper: str) -> bytes:
    """`paper` is `a4` or `letter`."""
    pdf = FPDF("landscape", "mm", paper)
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")  # or readers shrink it to fit
    pdf.add_font("Fell", fname=FONT)
    pdf.add_page()
    pdf.set_lang(lang)
    with i18n.speaking(lang):
        pdf.set_title(i18n.t("triangle.sheet.title"))
        sheet = TEMPLATES.get_template("spirit/triangle/sheet.html")
        drawing = sheet.render(width=pdf.w, height=pdf.h, seals=map(_on_the_rim, board.PLACES))
    pdf.image(BytesIO(drawing.strip().encode()), 0, 0, pdf.w, pdf.h)
    return bytes(pdf.output())


def _on_the_rim(place: Point) -> Point:
    """A real Ghost lies beside the sheet, so its number is printed in the border."""
    share = hypot(place[0] / (board.RIM[0] - 3.6), place[1] / (board.RIM[1] - 3.6))
    return place[0] / share, place[1] / share
