"""Reads and writes spreadsheets, CSV and xlsx, as people really save them."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from db.formats.files import MB, check_size, decode
from engine.errors import VeladaError
from engine.text import clean, fold

MAX_BYTES = 10 * MB
MAX_UNPACKED = 40 * MB
MAX_ROWS = 20_000
MAX_COLUMNS = 100
HEADER_WITHIN = 50  # rows from the top

T = TypeVar("T")
Cell = str | int | None
Line = tuple[int, list[str]]  # a row's number and its cells

_DELIMITERS = ",;\t|"
# Not 1.000 or 1,000, which are a thousand to some.
_NUMBER = re.compile(r"[+-]? ?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,9})?[eE]\+?0?[0-9])?")
# A formula with no result stored, as scripts write them. An empty text result is marked t="str".
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_DASHES = str.maketrans("−–—‑", "----")
# Where a formula could start: at the start of a cell, or where a spreadsheet that expects
# another delimiter would cut it. An apostrophe goes there on writing and comes off on reading.
_CUT = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*"*[=+\-@＝＋－＠])"""


@dataclass(frozen=True)
class Row:
    """One row under the header. A column that the file lacks reads as empty."""

    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]
    headers: Mapping[str, str]  # as the file spells them
    sheet: str = ""  # only when several sheets were read

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def place(self) -> str:
        return f"{self.number} ({self.sheet})" if self.sheet else str(self.number)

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
        usual = ", ".join(next(iter(spellings)) for spellings in choices.values())
        raise self.error("cell_not_a_choice", column, choices=usual)


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Only the letters and digits, so that `Key terms:` is `key_terms`."""
    return re.sub(r"[\W_]+", "", fold(text[:100]))


def is_blank(text: str) -> bool:
    """Whether this is one of the ways in which people leave a number or a choice out."""
    return text.translate(_DASHES).casefold() in {"", "-", "--", "?", "n/a", "na", "#n/a", "null", "nan"}


def read(data: bytes, columns: Mapping[str, Iterable[str]], required: Collection[str]) -> list[Row]:
    """The rows of a CSV or xlsx file, without the empty ones.

    `columns` gives each column's other names. The header is the row near the top that names most
    columns, and it must name the `required` ones. In a workbook, every visible sheet that has such
    a header is read. Cells come as trimmed text, and a workbook's dates as 2026-03-14.
    """
    check_size(len(data), MAX_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise VeladaError("sheet_format")
    names = {key(name): column for column, others in columns.items() for name in (*others, column)}
    packed = data.startswith(b"PK\x03\x04")
    sheets = _workbook(data, names, required) if packed else {"": _csv(decode(data), names)}
    found = {title: _named(_header(lines, names)[1], names) for title, lines in sheets.items()}
    usable = [title for title in sheets if found[title] and found[title].issuperset(required)]
    if not usable:
        nearest = max(found.values(), key=len, default=set())
        missing = [column for column in required or columns if column not in nearest]
        raise VeladaError("sheet_columns", columns=", ".join(missing))
    return [
        row
        for title in usable
        for row in _rows(sheets[title], names, title if len(usable) > 1 else "", ragged=packed)
    ]


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """CSV in which no text can run as a formula. Pass numbers as numbers, so that -5 stays one."""
    lines = []
    for row in (header, *rows):
        line = io.StringIO()
        # With its own line ending, the writer quotes a cell that holds either half of it.
        csv.writer(line).writerow(_guard(cell) if isinstance(cell, str) else cell for cell in row)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def write_xlsx(header: Sequence[str], rows: Iterable[Sequence[Cell | datetime.date]]) -> bytes:
    """A workbook of one sheet, in which text is only ever text."""
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Velada", "A2"
    widths: dict[int, int] = {}
    for number, row in enumerate((header, *rows), 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                # Only an apostrophe that reading would take off needs another.
                cell.value = re.sub(f"{_CUT}(?='){_FORMULA}", "'", value)
                cell.data_type = "s"
                cell.quotePrefix = True
            if number == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 0), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, 50)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _guard(text: str) -> str:
    return re.sub(_CUT + _FORMULA, "'", text.strip())


def _tidy(text: str) -> str:
    text = text.strip().strip("\ufeff\u200b")
    if "'" in text:
        text = re.sub(f"{_CUT}'{_FORMULA}", "", text)
    return unicodedata.normalize("NFC", text)


def _column(cell: str, names: Mapping[str, str]) -> str | None:
    """The column that a header cell names, with or without a remark in brackets."""
    return names.get(key(cell)) or names.get(key(re.split(r"[(\[]", cell, maxsplit=1)[0]))


def _named(cells: Iterable[str], names: Mapping[str, str]) -> set[str]:
    return {column for cell in islice(cells, MAX_COLUMNS) if cell and (column := _column(cell, names))}


def _header(lines: Iterable[Line], names: Mapping[str, str]) -> Line:
    top = islice(lines, HEADER_WITHIN)
    return max(top, key=lambda line: len(_named(line[1], names)), default=(0, []))


def _positions(header: Line, names: Mapping[str, str]) -> dict[str, int]:
    number, cells = header
    if any(cells[MAX_COLUMNS:]):
        raise VeladaError("sheet_too_wide", limit=MAX_COLUMNS)
    claims: dict[str, list[int]] = {}
    for position, cell in enumerate(cells[:MAX_COLUMNS]):
        if column := _column(cell, names):
            claims.setdefault(column, []).append(position)
    positions = {}
    for column, places in claims.items():
        # A column's own name outranks its other names.
        best = [place for place in places if key(cells[place]) == key(column)] or places
        if len(best) > 1:
            first, second = cells[best[0]][:40], cells[best[1]][:40]
            raise VeladaError("sheet_column_twice", row=number, first=first, second=second)
        positions[column] = best[0]
    return positions


def _rows(lines: list[Line], names: Mapping[str, str], sheet: str, *, ragged: bool) -> Iterator[Row]:
    top, titles = header = _header(lines, names)
    positions = _positions(header, names)
    headers = {column: titles[position][:40] for column, position in positions.items()}
    for number, cells in lines:
        values = {column: _tidy(cells[at]) for column, at in positions.items() if at < len(cells)}
        if number <= top or cells == titles or not any(values.values()):
            continue
        row = Row(number, values, headers, sheet)
        # In a CSV this is a delimiter that lacks its quotes, so the cells after it have shifted.
        if not ragged and any(cell.strip() for cell in cells[len(titles) :]):
            raise VeladaError("sheet_extra_cells", row=row.place)
        yield row


def _limited(lines: Iterable[Line], spent: int = 0) -> list[Line]:
    kept = list(islice(lines, max(0, MAX_ROWS + 2 - spent)))
    if spent + len(kept) > MAX_ROWS + 1:  # the header is free
        raise VeladaError("sheet_too_long", limit=MAX_ROWS)
    return kept


def _csv(text: str, names: Mapping[str, str]) -> list[Line]:
    if stated := re.match(r'"?sep=([^\w\r\n" ])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text, delimiter = text[stated.end() :], stated[1]
    else:

        def columns_named(delimiter: str) -> int:
            lines = _records(text[:100_000], delimiter, strict=False)
            return len(_named(_header(lines, names)[1], names))

        delimiter = max(_DELIMITERS, key=columns_named)
    try:
        return _limited(_records(text, delimiter, strict=True))
    except VeladaError as error:
        if error.key != "sheet_quotes":
            raise
    # Spaces after a closing quote are harmless. Any other stray quote could swallow whole rows.
    text = re.sub(rf'" +(?=[{re.escape(delimiter)}\r\n]|\Z)', '"', text)
    return _limited(_records(text, delimiter, strict=True))


def _records(text: str, delimiter: str, *, strict: bool) -> Iterator[Line]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield number, cells
    except csv.Error as error:
        too_long = "field limit" in str(error)
        raise VeladaError("sheet_huge_cell" if too_long else "sheet_quotes", row=number + 1) from None


def _workbook(data: bytes, names: Mapping[str, str], required: Collection[str]) -> dict[str, list[Line]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise VeladaError("sheet_unpacked", limit=MAX_UNPACKED // MB)
            parts = [
                archive.read(name)
                for name in archive.namelist()
                if re.fullmatch(r"xl/worksheets/.*\.xml", name)
            ]
            if not parts:
                raise VeladaError("sheet_format")
            # Rows that end in a value, counted here because parsing that many takes seconds.
            if any(part.count(b"</c></row>") > MAX_ROWS + HEADER_WITHIN for part in parts):
                raise VeladaError("sheet_too_long", limit=MAX_ROWS)
            # Such a formula would read as an empty cell, so it is read as its text instead.
            calculated = not any(_UNCALCULATED.search(part) for part in parts)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which we do not read
            return _sheets(data, names, required, calculated)
    except VeladaError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own kinds
        raise VeladaError("sheet_damaged") from error


def _sheets(
    data: bytes, names: Mapping[str, str], required: Collection[str], calculated: bool
) -> dict[str, list[Line]]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False)
    sheets: dict[str, list[Line]] = {}
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state a wrong size
        lines = _filled(sheet.iter_rows(values_only=True))
        top = list(islice(lines, HEADER_WITHIN))
        if _named(_header(top, names)[1], names).issuperset(required):
            top += _limited(lines, spent=len(top) + sum(map(len, sheets.values())))
        sheets[sheet.title] = top
    return sheets


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[Line]:
    for number, values in enumerate(islice(rows, 2**20), 1):  # Excel's own limit
        if values.count(None) < len(values):
            yield number, [_as_text(value) for value in values[: MAX_COLUMNS + 1]]


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case _:
            return str(value).replace("_x000D_", "")  # how Excel writes a carriage return
