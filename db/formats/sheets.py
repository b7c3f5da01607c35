"""Reads and writes spreadsheets as people really save them."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import TypeVar

from db.formats import languages, workbooks
from db.formats.answers import Answers
from db.formats.columns import HEADER_WITHIN, IGNORE, SEAT, Layout, Sheet, key
from db.formats.files import MB, check_size, decode
from db.formats.workbooks import Line
from engine.errors import VeladaError
from engine.text import clean, printable

MAX_BYTES = 10 * MB
MAX_ROWS = 20_000
MAX_COLUMNS = 100

T = TypeVar("T")
Cell = str | int | None

_FOOTERS = set(map(key, languages.words("footers")))
# Not 1.000 or 1,000, which are a thousand to some.
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,9})?[eE]\+?0?[0-9])?")
_DASHES = str.maketrans("−–—‑", "----")
# Where a formula could start: at the start of a cell, or where a spreadsheet that expects
# another delimiter would cut it. An apostrophe goes there on writing and comes off on reading.
_CUT = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*"*[=+\-@＝＋－＠])"""


@dataclass(frozen=True)
class Row:
    """One row under the header. A column that the file lacks reads as empty."""

    place: str  # its number as a spreadsheet shows it, and its sheet's name if several were read
    cells: Mapping[str, str]
    headers: Mapping[str, str]  # as the file spells them
    sheet: Sheet

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, key: str, column: str, /, **values: object) -> VeladaError:
        """A refusal whose text may use {row}, {column} and {value}."""
        header = self.headers.get(column, column)
        return VeladaError(key, row=self.place, column=header, value=self[column][:40], **values)

    def text(self, column: str, limit: int) -> str:
        if len(self[column]) > limit:
            raise self.error("cell_too_long", column, limit=limit)
        return clean(self[column], limit)

    def integer(self, column: str) -> int | None:
        text = unicodedata.normalize("NFKC", self[column]).translate(_DASHES).lstrip("'")
        if is_blank(text):
            return None
        if _NUMBER.fullmatch(text):
            number = Decimal(text.replace(" ", "").replace(",", "."))
            if number == int(number):
                return int(number)
        raise self.error("cell_not_whole", column)

    def choice(self, column: str, choices: Mapping[T, Iterable[str]]) -> T | None:
        """The choice that the cell spells, in any case and with any accents. Each lists its spellings."""
        spelt = key(self[column])
        for choice, spellings in choices.items():
            if spelt and any(spelt == key(spelling) for spelling in spellings):
                return choice
        if is_blank(self[column]):
            return None
        named = {next(iter(spellings)): choice for choice, spellings in choices.items()}
        asked = ("word", self[column][:40], named, self.sheet.scope)
        if answer := self.sheet.answers.ask(*asked, column=self.headers[column]):
            return named[answer]
        raise self.error("cell_not_a_choice", column, choices=", ".join(named))


@dataclass(frozen=True)
class Notes:
    """What was left out in reading a file."""

    columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    totals: tuple[str, ...] = ()  # rows, by place
    unseen: int = 0  # plays on the other pages of an export


def is_blank(text: str) -> bool:
    """Whether this is one of the ways in which people leave a number or a choice out."""
    return text.translate(_DASHES).casefold() in {"", "-", "--", "?", "n/a", "na", "#n/a", "null", "nan"}


def read(data: bytes, layout: Layout, answers: Answers) -> tuple[list[Row], Notes]:
    """The filled rows of a CSV file, or of each visible sheet of a workbook that has the required columns.

    Cells come as trimmed text, and a workbook's dates as 2026-03-14.
    """
    check_size(len(data), MAX_BYTES)
    if packed := workbooks.is_one(data):
        grids = workbooks.read(data, MAX_ROWS + 2, MAX_COLUMNS + 1)
    else:
        grids = {"": _csv(decode(data, answers), layout)}
    sheets = {printable(name[:40]): Sheet(lines, layout, answers) for name, lines in grids.items() if lines}
    if any(any(sheet.header[MAX_COLUMNS:]) for sheet in sheets.values()):
        raise VeladaError("sheet_too_wide", limit=MAX_COLUMNS)
    usable = {name: sheet for name, sheet in sheets.items() if not sheet.lacking}
    if not usable:
        nearest = max(sheets.values(), key=Sheet.promise, default=None) or Sheet([], layout, answers)
        nearest.settle()  # which refuses it
    if sum(len(sheet.body) for sheet in usable.values()) > MAX_ROWS:
        raise VeladaError("sheet_too_long", limit=MAX_ROWS)
    rows, totals = [], []
    for name, sheet in usable.items():
        sheet.settle()
        for row, cells in _rows(sheet, f" ({name})" * (len(usable) > 1)):
            if layout.fits and _is_total(row, cells):
                totals.append(row.place)
            # In a CSV this is a delimiter that lacks its quotes, so the cells after it have shifted.
            elif sheet.header and not packed and any(cell.strip() for cell in cells[len(sheet.header) :]):
                raise VeladaError("sheet_extra_cells", row=row.place)
            else:
                rows.append(row)
    ignored = (title for title, (name, _) in answers.columns.items() if name == IGNORE)
    return rows, Notes(tuple(ignored), tuple(name for name in sheets if name not in usable), tuple(totals))


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """CSV in which no text can run as a formula. Pass numbers as numbers, so that -5 stays one."""
    lines = []
    for row in (header, *rows):
        line = io.StringIO()
        cells = (re.sub(_CUT + _FORMULA, "'", it.strip()) if isinstance(it, str) else it for it in row)
        csv.writer(line).writerow(cells)  # Its own line ending makes it quote a cell with either half of one.
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def for_excel(text: str, lang: str) -> bytes:
    """Our CSV as the reader's Excel opens it. Accents need the byte order mark, which `sep=` would undo."""
    if (delimiter := languages.entry(lang, "csv_delimiter")) != ",":
        lines = io.StringIO()
        csv.writer(lines, delimiter=delimiter).writerows(csv.reader(io.StringIO(text, newline="")))
        text = lines.getvalue()
    return text.encode("utf-8-sig")


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell | datetime.date]]) -> bytes:
    """A workbook of one sheet, in which text is only ever text."""
    from openpyxl import Workbook  # late: it brings NumPy, and only a workbook needs it
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Velada", "A2"
    for row in (header, *rows):
        sheet.append([None if value == "" else value for value in row])
    for cells in sheet.columns:
        cells[0].font = Font(bold=True)
        width = max(len(str(cell.value or "")) for cell in cells)
        sheet.column_dimensions[cells[0].coordinate[:-1]].width = min(width + 3, 50)
        for cell in cells:
            if isinstance(cell.value, str):
                # Only an apostrophe that reading would take off needs another.
                cell.value = re.sub(f"{_CUT}(?='){_FORMULA}", "'", cell.value)
                cell.data_type, cell.quotePrefix = "s", True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _tidy(text: str) -> str:
    text = printable(text).strip().strip("\ufeff\u200b")
    return unicodedata.normalize("NFC", re.sub(f"{_CUT}'{_FORMULA}", "", text) if "'" in text else text)


def _rows(sheet: Sheet, suffix: str) -> Iterator[tuple[Row, list[str]]]:
    """The columns of the seats become one cell, with a NUL after each."""
    titles = sorted(sheet.chosen, key=lambda title: re.sub(r"\D", "", title).zfill(3))
    headers = {sheet.chosen[title]: title for title in titles if sheet.chosen[title] != IGNORE}
    for number, cells in sheet.body:
        values = dict.fromkeys(headers, "")
        for title in titles:
            if (name := sheet.chosen[title]) in values and (at := sheet.positions[title]) < len(cells):
                values[name] += (text := _tidy(cells[at])) and text + "\0" * (name == SEAT)
        if any(values.values()):
            yield Row(f"{number}{suffix}", values, headers, sheet), cells


def _is_total(row: Row, cells: list[str]) -> bool:
    """It begins with a word such as Total, and lacks what every other row has: a date, or a card's kind."""
    first, name = next(filter(None, map(_tidy, cells))), row.sheet.layout.required[0][0]
    return key(re.split(r"[\s:]", first)[0]) in _FOOTERS and not row.sheet.layout.fits[name](row[name])


def _csv(text: str, layout: Layout) -> list[Line]:
    def merit(delimiter: str) -> tuple[int, int]:
        top = list(islice(_records(text[:100_000], delimiter, strict=False), HEADER_WITHIN))
        return max(((layout.as_header(line), len(line[1])) for line in top), default=(0, 0))

    stated = re.match(r'"?sep=([^\w\r\n" ])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE)
    text, delimiter = (text[stated.end() :], stated[1]) if stated else (text, max(",;\t|", key=merit))
    try:
        return list(islice(_records(text, delimiter, strict=True), MAX_ROWS + 2))
    except VeladaError as error:
        if error.key != "sheet_quotes":
            raise
    # Spaces after a closing quote are harmless. Any other stray quote could swallow whole rows.
    text = re.sub(rf'" +(?=[{re.escape(delimiter)}\r\n]|\Z)', '"', text)
    return list(islice(_records(text, delimiter, strict=True), MAX_ROWS + 2))


def _records(text: str, delimiter: str, *, strict: bool) -> Iterator[Line]:
    number, file = 0, io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield number, [*cells[:MAX_COLUMNS], "".join(cells[MAX_COLUMNS:])][: len(cells)]
    except csv.Error as error:
        too_long = "field limit" in str(error)
        raise VeladaError("sheet_huge_cell" if too_long else "sheet_quotes", row=number + 1) from None
