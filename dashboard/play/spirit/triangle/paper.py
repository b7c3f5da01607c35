"""The Divination Table as a PDF. It is the same size on either paper."""

from math import hypot

from dashboard.play.templates import TEMPLATES
from dashboard.shell import i18n
from dashboard.typesetting.compiler import PAPERS, whole_page
from engine.spirit import board
from engine.spirit.board import Point


def divination_table(lang: str, paper: str) -> bytes:
    """`paper` is `a4` or `letter`."""
    height, width = PAPERS[paper]
    with i18n.speaking(lang):
        sheet = TEMPLATES.get_template("spirit/triangle/sheet.html")
        drawing = sheet.render(width=width, height=height, seals=map(_on_the_rim, board.PLACES))
        return whole_page(drawing.strip(), "sheet", i18n.t("triangle.sheet.title"), lang)


def _on_the_rim(place: Point) -> Point:
    """A real Ghost lies beside the sheet, so its number is printed in the border."""
    share = hypot(place[0] / (board.RIM[0] - 3.6), place[1] / (board.RIM[1] - 3.6))
    return place[0] / share, place[1] / share
