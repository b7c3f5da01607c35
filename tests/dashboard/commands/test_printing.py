from contextlib import contextmanager
from math import dist

import numpy as np
import pypdfium2
import pytest

from dashboard.cli import main
from engine.spirit import board

MM = 72 / 25.4


@contextmanager
def printed(folder, *flags):
    assert main(["print", str(folder / "table.pdf"), *flags]) == 0
    with pypdfium2.PdfDocument(folder / "table.pdf") as pdf:
        (page,) = pdf
        yield page


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_both_sizes_print_true_to_scale_and_inside_a_printers_margins(tmp_path, paper, size):
    with printed(tmp_path, "--paper", paper, "--lang", "fr") as page:
        assert [side / MM for side in page.get_size()] == pytest.approx(size, abs=0.1)
        ink = page.render(scale=4 / MM, grayscale=True).to_numpy().squeeze() < 128  # four dots a millimetre
        text = page.get_textpage()
        boxes = [(text.get_text_range(at, 1), text.get_charbox(at)) for at in range(text.count_chars())]
    assert b"/PrintScaling /None" in (tmp_path / "table.pdf").read_bytes()
    across = np.flatnonzero(ink[len(ink) // 2]) / 4 - size[0] / 2
    assert (across[0], across[-1]) == pytest.approx((-board.RIM[0], board.RIM[0]), abs=0.8)
    assert ink[28:-28, 28:-28].sum() == ink.sum()

    large = [(letter, np.array(box) / MM) for letter, box in boxes if box[3] - box[1] > 8 * MM]
    for mark, (letter, (left, low, right, high)) in zip(board.LETTERS[:-1], large, strict=True):
        assert letter == mark.replace("Q", "O")  # whose tail is drawn
        assert dist(((left + right - size[0]) / 2, (size[1] - low - high) / 2), board.MARKS[mark]) < 2.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "words"), [("en", "small glass"), ("es", "Triángulo"), ("fr", "Révélation")]
)
def test_its_notes_are_in_the_language_asked_for(tmp_path, lang, words):
    with printed(tmp_path, "--lang", lang) as page:
        letters = page.get_textpage().get_text_range().split()  # PDFium parts the letters of a drawing.
    assert words.replace(" ", "") in "".join(letters)


@pytest.mark.slow
def test_it_replaces_only_a_pdf_and_names_a_place_that_cannot_be_written(tmp_path, capsys):
    (tmp_path / "table.pdf").write_text("%PDF-1.4")
    with printed(tmp_path, "--paper", "Letter") as page:
        assert page.get_width() == 792
    (notes := tmp_path / "notes.txt").write_text("Mine")
    assert [main(["print", str(path)]) for path in (notes, tmp_path / "no" / "t.pdf", tmp_path)] == [1, 1, 1]
    said = capsys.readouterr().err
    assert (notes.read_text(), said.count("not a PDF"), said.count("cannot be written")) == ("Mine", 1, 2)
