import numpy as np
import pypdfium2
import pytest
from fontTools.ttLib import TTFont

from dashboard.reports.deck_text import PRINTABLE, check_printable
from dashboard.shell.i18n import speaking, t
from dashboard.typesetting.process import FONTS
from db.decks import edits, spirit
from db.games import journeys, levels
from engine.spirit.cards import Ghost
from engine.text import LANGUAGES
from tests.db.seances import dealt, own_cards, words_of_levels

MM = 72 / 25.4


def squeezed(text):
    return "".join(text.split()).replace("\ufffe", "-")  # as PDFium reads a hyphen that ends a line


@pytest.fixture
def printed(velada, tmp_path):
    def run(*flags):
        code, _, err = velada("print", tmp_path / "cards.pdf", "--cards", *flags)
        assert (code, err) == (0, "")
        pdf = pypdfium2.PdfDocument((tmp_path / "cards.pdf").read_bytes())
        return pdf, squeezed("".join(page.get_textpage().get_text_range() for page in pdf))

    return run


def held(text, words):
    return [each for each in words if squeezed(each) in text]


@pytest.mark.slow
def test_every_card_is_printed_whole_inside_a_printers_margins_and_none_that_is_locked(printed):
    pdf, text = printed("--lang", "fr", "--paper", "letter")
    with speaking("fr"):
        words = [card.text for card in spirit.cards("fr")]
        words += [t(f"requirement.{ghost.requirement}.text") for ghost in spirit.ghosts("fr")]
        assert (held(text, words), held(text, words_of_levels("fr", 1))) == (words, [])
    assert len(pdf) == 9
    pages = [page.render(scale=2 / MM, grayscale=True).to_numpy().squeeze() for page in pdf]
    left, top = round(215.9 - 186), round(279.4 - 248)  # Two dots are a millimetre.
    corners = [(top + 124 * row + 6, left + 186 * column + 6) for row in range(4) for column in range(2)]
    visions = [(page[y : y + 84, x : x + 84] < 250).mean() for page in pages[:7] for y, x in corners]
    assert min(visions) > 0.9
    for page in pages:
        ink = page < 250
        assert np.count_nonzero(ink[14:-14, 14:-14]) == np.count_nonzero(ink)


@pytest.mark.slow
def test_a_journey_adds_only_the_levels_that_it_has_opened(printed, store, monkeypatch):
    monkeypatch.setattr("dashboard.reports.printed_cards.picture", lambda _: "")  # Words can be searched.
    lake = journeys.create(store, "By the lake", built_in=True)
    levels.draw(store, lake, dealt(store, lake))
    dealt(store, lake)  # Its level is won, and still closed.
    _, text = printed("--journey", "by the lake")
    opened = [ghost.text for ghost in spirit.ghosts("en", 1)]
    assert (held(text, opened), held(text, words_of_levels("en", 2))) == (opened, [])


@pytest.mark.slow
def test_a_ghost_with_no_picture_is_printed_with_its_vision_in_words(printed, store):
    edits.create(store, "Ours", "en", [*own_cards(), Ghost("", "W" * 80, "long " * 60, "W" * 300, "", 1)])
    _, text = printed("--deck", "ours")
    assert len(held(text, [own_cards()[0].vision, "W" * 300, "long " * 60])) == 3


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--cards", "--deck", "Ours"], "“Бабушка” holds “Б”"),
        (["--cards", "--deck", "starter-en"], "The Spirit decks are: Ours, spirit-en"),
        (["--cards", "--journey", "Ours"], "No Journey"),
        (["--deck", "Ours"], "Add --cards"),
    ],
)
def test_what_cannot_be_printed_is_refused_and_writes_no_file(velada, store, tmp_path, flags, said):
    edits.create(store, "Ours", "en", [Ghost("", "Бабушка", "", "", "", 1)])
    code, _, err = velada("print", tmp_path / "cards.pdf", *flags)
    assert (code, said in err, (tmp_path / "cards.pdf").exists()) == (1, True, False)


def test_the_fonts_have_every_letter_that_is_let_through():
    letters = {ord(letter) for letter in PRINTABLE.findall("".join(map(chr, range(0x3000))))}
    for style in ("roman", "italic"):
        with TTFont(FONTS / f"velada-{style}.ttf") as font:
            assert letters <= font.getBestCmap().keys()
    for lang in LANGUAGES:
        check_printable(spirit.cards(lang, spirit.LEVELS))
