"""Spirit's cards as a PDF, to cut out. They are the same size on either paper."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import resvg_py
from fpdf import FPDF, ViewerPreferences

from dashboard.reports.deck_text import check_printable, for_print
from dashboard.shell.i18n import speaking, t
from db.decks.spirit import picture
from engine.spirit.cards import Ghost, Question

T = TypeVar("T")
FONTS = Path(__file__).parents[1] / "stories" / "pictures"
INK, FAINT = "#1c1410", "#6b5c4d"
# In millimetres. The cards fill the same area on every page, and share their edges so that one cut parts two.
WIDTH, HEIGHT, PADDING, VISION = 186, 248, 3, 42
GHOSTS_ON_A_PAGE, QUESTIONS_ON_A_PAGE = (2, 4), (4, 5)  # across and down


def printed_cards(ghosts: Sequence[Ghost], questions: Sequence[Question], lang: str, paper: str) -> bytes:
    """The Ghosts, the Questions, and the cards Listening and Forgetting. `paper` is `a4` or `letter`."""
    check_printable([*ghosts, *questions])
    pdf = FPDF("portrait", "mm", paper)
    pdf.viewer_preferences = ViewerPreferences(print_scaling="None")  # or readers shrink it to fit
    pdf.set_auto_page_break(False)
    pdf.c_margin = 0
    pdf.add_font("Velada", fname=FONTS / "velada-roman.ttf")
    pdf.add_font("Velada", "I", FONTS / "velada-italic.ttf")
    pdf.set_lang(lang)
    with speaking(lang):
        pdf.set_title(t("printed.title"))
        for ghost, box in _laid_out(pdf, ghosts, *GHOSTS_ON_A_PAGE):
            _ghost(pdf, ghost, *box)
        small = [(t("decks.card.question"), question.text) for question in questions]
        small += [(t(f"printed.{pile}_use"), t(f"printed.{pile}")) for pile in ("listening", "forgetting")]
        for (note, text), (x, y, width, height) in _laid_out(pdf, small, *QUESTIONS_ON_A_PAGE):
            _write(pdf, text, (x, y + 2, width, height - 10), 15, centred=True)
            _write(pdf, note, (x, y + height - 7, width, 7), 8, FAINT, "I", centred=True)
    return bytes(pdf.output())


def _laid_out(
    pdf: FPDF, cards: Sequence[T], across: int, down: int
) -> Iterator[tuple[T, tuple[float, float, float, float]]]:
    """Begin pages as they are needed, and give each card the box inside its cutting lines."""
    width, height = WIDTH / across, HEIGHT / down
    left, top = (pdf.w - WIDTH) / 2, (pdf.h - HEIGHT) / 2
    for number, card in enumerate(cards):
        row, column = divmod(number % (across * down), across)
        if not (row or column):
            pdf.add_page()
            _write(pdf, t("printed.footer"), (left, top + HEIGHT + 2, WIDTH, 5), 8, FAINT, "I", centred=True)
        x, y = left + column * width, top + row * height
        pdf.set_draw_color(170)
        pdf.set_line_width(0.15)
        pdf.rect(x, y, width, height)
        yield card, (x + PADDING, y + PADDING, width - 2 * PADDING, height - 2 * PADDING)


def _ghost(pdf: FPDF, ghost: Ghost, x: float, y: float, width: float, height: float) -> None:
    if svg := picture(ghost.id):
        # 300 dots an inch. A Vision has no text, and looking for fonts would take most of the time.
        drawn = resvg_py.svg_to_bytes(svg_string=svg, width=500, height=500, skip_system_fonts=True)
        pdf.image(BytesIO(drawn), x, y, VISION, VISION, alt_text=ghost.vision)
    else:
        pdf.rect(x, y, VISION, VISION, round_corners=True, corner_radius=2)
        _write(pdf, ghost.vision, (x + 2, y + 2, VISION - 4, VISION - 4), 11, style="I", centred=True)
    left, room = x + VISION + PADDING, width - VISION - PADDING
    below = _write(pdf, ghost.title, (left, y + 1, room, 11), 14) + 1.5
    _write(pdf, ghost.text, (left, below, room, y + VISION - below), 10.5)
    top = y + VISION + 2
    requirement = t(f"requirement.{ghost.requirement}.text")
    below = _write(pdf, t("printed.requirement"), (x, top, width - 16, 4), 7.5, FAINT, "I")
    _write(pdf, requirement, (x, below, width - 16, y + height - below), 9.5)
    _write(pdf, t("printed.listening"), (x + width - 14, top, 14, 3.5), 7.5, FAINT, "I", centred=True)
    pdf.circle(x + width - 7, top + 8, 4)
    _write(pdf, str(ghost.level), (x + width - 11, top + 4, 8, 8), 14, centred=True)


def _write(
    pdf: FPDF,
    text: str,
    box: tuple[float, float, float, float],
    size: float,
    colour: str = INK,
    style: str = "",
    centred: bool = False,
) -> float:
    """Write a text in a box, smaller if it must be, and return where it ends."""
    x, y, width, height = box
    text = for_print(text)
    while True:
        pdf.set_font("Velada", style, size)
        leading = pdf.font_size * 1.15
        needed = pdf.multi_cell(width, leading, text, dry_run=True, output="HEIGHT")
        assert isinstance(needed, int | float)
        if needed <= height:
            break
        size *= 0.93
    pdf.set_text_color(colour)
    pdf.set_xy(x, y + (height - needed) / 2 * centred)
    pdf.multi_cell(width, leading, text, align="C" if centred else "L")
    return pdf.get_y()
