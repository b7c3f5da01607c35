import pypdfium2
from playwright.sync_api import expect

from tests.db.evenings import eventful


def test_history_makes_a_book_with_its_progress_and_hands_it_over(screen, store):
    eventful().save(store)
    screen.open("/history").tap("Book").touch("Make the book")
    expect(screen.page.get_by_role("progressbar")).to_be_visible()
    expect(screen.button("Download the book")).to_be_visible(timeout=120_000)
    with screen.page.expect_download() as download:
        screen.touch("Download the book")
    with pypdfium2.PdfDocument(download.value.path()) as pdf:
        assert "Fog on the stairs" in pdf[4].get_textpage().get_text_range()
