"""Joins the separately typeset pieces of a book into one PDF."""

from io import BytesIO
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.constants import PageLabelStyle
from pypdf.generic import ArrayObject, NameObject, TextStringObject

LINK = "page:"  # Typst cannot link to a page of another piece, so the templates link to `page:12`.


class Binding:
    """The pages before the first game have no numbers. They come last, since they list the others."""

    def __init__(self) -> None:
        self._writer = PdfWriter()
        self._headings: list[tuple[str, int]] = []

    @property
    def next_page(self) -> int:
        return len(self._writer.pages) + 1

    def add(self, pdf: bytes) -> list[int]:
        """Returns the page of each heading in the piece."""
        piece, first = PdfReader(BytesIO(pdf)), self.next_page
        outline: list[Any] = piece.outline
        headings = [(each.title, first + (piece.get_destination_page_number(each) or 0)) for each in outline]
        self._headings += headings
        for page in piece.pages:
            self._writer.add_page(page)
        self._writer.reset_translation(piece)  # or the writer would keep every piece in memory
        return [page for _, page in headings]

    def finish(self, front: bytes, title: str, lang: str) -> bytes:
        writer, numbered = self._writer, list(self._writer.pages)
        before = PdfReader(BytesIO(front)).pages
        for at, page in enumerate(before):
            writer.insert_page(page, at)
        writer.set_page_label(0, len(before) - 1, PageLabelStyle.LOWERCASE_ROMAN)
        writer.set_page_label(len(before), len(writer.pages) - 1, PageLabelStyle.DECIMAL)
        for heading, number in self._headings:
            writer.add_outline_item(title=heading, page_number=numbered[number - 1])
        links: list[Any] = [link.get_object() for page in writer.pages for link in page.annotations or ()]
        for link in links:
            target = numbered[int(link.pop("/A")["/URI"].removeprefix(LINK)) - 1]
            link[NameObject("/Dest")] = ArrayObject([target.indirect_reference, NameObject("/Fit")])
        writer.metadata = {"/Title": title, "/Creator": "Velada"}
        writer.root_object[NameObject("/Lang")] = TextStringObject(lang)
        writer.page_layout = "/TwoPageRight"
        writer.write(written := BytesIO())
        return written.getvalue()
