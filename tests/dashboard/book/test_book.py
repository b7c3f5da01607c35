import re
from datetime import date
from io import BytesIO
from itertools import pairwise

import pypdfium2
import pytest
from pypdf import PdfReader

from dashboard.book import making
from dashboard.shell.i18n import speaking
from dashboard.stories import titles
from db.archive import history
from db.decks import spirit
from db.games import journeys, levels
from db.games.simulate import simulate
from engine.espinas import afterword
from tests.dashboard.book.seasons import MARKUP, NAMES, awkward
from tests.dashboard.commands.test_printed_cards import MM, held, squeezed
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import dealt, words_of_levels


@pytest.fixture
def book(velada, tmp_path):
    def run(*flags):
        code, run.said, err = velada("book", tmp_path / "book.pdf", *flags)
        assert (code, err) == (0, "")
        run.bytes = (tmp_path / "book.pdf").read_bytes()
        run.pdf = pypdfium2.PdfDocument(run.bytes)
        return [page.get_textpage().get_text_range() for page in run.pdf]

    return run


@pytest.mark.slow
def test_the_contents_links_and_bookmarks_lead_to_each_game_across_the_pieces(book, store, monkeypatch):
    monkeypatch.setattr(making, "STORIES_AT_ONCE", 2)
    simulate(store, 5, 1)
    result(store, 40, day=date(2025, 4, 1), title="An old score")
    pages = book("--lang", "fr", "--paper", "letter")
    with speaking("fr"):
        names = [titles.title(entry) for entry in history.between(store, date.min, date.max)]
    names += ["The Friday circle", "Le classement", "Palmarès"]
    pdf = PdfReader(BytesIO(book.bytes))
    starts = [pdf.get_destination_page_number(mark) for mark in pdf.outline]
    assert [mark.title for mark in pdf.outline] == names
    assert all(squeezed(name) in squeezed(pages[at]) for name, at in zip(names, starts, strict=True))

    assert starts[0] == 4  # a right-hand page
    assert [page.split()[-1] for page in pages[4:]] == pdf.page_labels[4:]
    assert re.findall(r"(\d+)\s*$", pages[2], re.M) == [pdf.page_labels[at] for at in starts]
    links = [link.get_object()["/Dest"][0].get_object() for link in pdf.pages[2].annotations]
    assert list(dict.fromkeys(map(pdf.get_page_number, links))) == starts
    assert "le livre de nos nuits" in pages[5].lower()
    assert book.pdf.get_page_size(5) == pytest.approx((612, 792))

    percents = [int(percent) for percent in re.findall(r"(\d+)%", book.said)]
    assert (percents, percents[0], percents[-1], len(percents)) == (sorted(set(percents)), 0, 100, 13)
    assert max(later - earlier for earlier, later in pairwise(percents)) <= 100 / 6  # Each game moves it.
    ink = [1 - page.render(scale=0.3, grayscale=True).to_numpy().mean() / 255 for page in book.pdf]
    assert 0.02 < sum(ink) / len(ink) < 0.1


@pytest.mark.slow
def test_typed_text_stays_text_and_inside_the_margins(book, store):
    awkward(store)
    text = squeezed("".join(book()))
    typed = [MARKUP, *NAMES[:3], NAMES[5], "Z" * 600, "Q" * 80]
    assert held(text, typed) == typed
    assert (text.count("slept."), b"/URI" in book.bytes) == (280, False)
    for page in list(book.pdf)[1:]:
        ink = page.render(scale=1 / MM, grayscale=True).to_numpy().squeeze() < 200
        assert ink[12:-12, 22:-22].sum() == ink.sum()


@pytest.mark.slow
def test_a_night_is_hyphenated_in_the_language_in_which_it_was_played(book, store):
    word = "desesperadamente"
    Kept(lang="es").explore().win().do(afterword.tell_epilogue, f"{word} y " * 60).save(store)
    broken = set(re.findall("\\b(d[a-z]+)[\ufffe\xad-]", "".join(book("--lang", "en"))))
    assert broken and broken <= {
        "de",
        "des",
        "deses",
        "desespe",
        "desespera",
        "desesperada",
        "desesperadamen",
    }


@pytest.mark.slow
def test_it_holds_nothing_unfinished_unopened_or_outside_its_dates(book, store):
    eventful("Too early").save(store, date(2025, 12, 31))
    eventful("Just in time").save(store, date(2026, 1, 1))
    Kept().explore().save(store)  # Its first note is "Fog".
    lake = journeys.create(store, "By the lake", built_in=True)
    levels.draw(store, lake, dealt(store, lake))
    dealt(store, lake)  # Its level is won, and still closed.
    text = squeezed("".join(re.sub("\ufffe|\\d+$", "", page) for page in book("--since", "2026")))
    opened = spirit.chapter("en", 1).title
    assert held(text, ["Too early", "Just in time", "Fog", opened]) == ["Just in time", opened]
    assert held(text, [words[:40] for words in words_of_levels("en", 2)]) == []


@pytest.mark.parametrize(
    ("file", "flags", "said"),
    [
        ("book.pdf", ["--since", "soon"], "soon"),
        ("book.pdf", ["--until", "2026-02-30"], "2026-02-30"),
        ("book.pdf", ["--since", "2026-04", "--until", "2026-03"], "The first date is after the second"),
        ("book.pdf", ["--until", "2025"], "No game ended between those dates"),
        ("nowhere/book.pdf", [], "cannot be written"),
        (".", [], "cannot be written"),
        ("notes.txt", [], "is not a PDF"),
    ],
)
def test_a_refusal_names_its_cause_before_any_work(velada, store, tmp_path, file, flags, said):
    result(store, 40)
    (folder := tmp_path / "out").mkdir()
    (folder / "notes.txt").write_text("Mine")
    code, out, err = velada("book", folder / file, *flags)
    assert (code, out, said in err) == (1, "", True)
    assert [each.read_text() for each in folder.iterdir()] == ["Mine"]


def test_an_archive_with_no_ended_game_has_no_book(velada, store, tmp_path):
    Kept().explore().save(store)
    assert "No game has ended yet" in velada("book", tmp_path / "book.pdf")[2]


def test_a_failure_leaves_the_earlier_book_whole(velada, store, tmp_path, monkeypatch):
    result(store, 40)
    (tmp_path / "games.typ").write_text('#panic("Out of ink")')
    monkeypatch.setattr(making, "TEMPLATES", tmp_path)
    (file := tmp_path / "book.pdf").write_text("%PDF-1.4")
    code, _, err = velada("book", file)
    assert (code, "Out of ink" in err, file.read_text()) == (1, True, "%PDF-1.4")
