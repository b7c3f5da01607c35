"""Reads and writes spreadsheets as people really save them."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from db.formats import languages, workbooks
from db.formats.files import MB, check_size, decode
from db.formats.workbooks import Line
from engine.errors import VeladaError
from engine.text import clean, fold, printable

MAX_BYTES = 10 * MB
MAX_ROWS = 20_000
MAX_COLUMNS = 100
HEADER_WITHIN = 50  # rows from the top

T = TypeVar("T")
Cell = str | int | None
Names = Mapping[str, tuple[int, str]]  # by a header's key: how loosely it names its column, and which

_DELIMITERS = ",;\t|"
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


@dataclass(frozen=True)
class Notes:
    """What was guessed or left out in reading a file, whatever its rows say."""

    encoding: str = ""
    columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    unseen: int = 0  # plays on the other pages of an export


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    notes: Notes


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Only the letters and digits, so that `Key terms:` is `key_terms`."""
    return re.sub(r"[\W_]+", "", fold(text[:100]))


def is_blank(text: str) -> bool:
    """Whether this is one of the ways in which people leave a number or a choice out."""
    return text.translate(_DASHES).casefold() in {"", "-", "--", "?", "n/a", "na", "#n/a", "null", "nan"}


def read(
    data: bytes,
    columns: Mapping[str, Iterable[str]],
    required: Collection[str | tuple[str, ...]],
    *,
    loosely: Mapping[str, Iterable[str]] | None = None,
    encoding: str | None = None,
) -> Table:
    """The rows of a CSV file or a workbook, without the empty ones.

    `columns` gives each column's other names, and `loosely` those that count only for want of a better.
    The header is the row near the top that names most columns. It must name the `required` ones, or one of
    each tuple of them. In a workbook, every visible sheet that has such a header is read. Cells come as
    trimmed text, and a workbook's dates as 2026-03-14.
    """
    check_size(len(data), MAX_BYTES)
    tiers = {2: loosely or {}, 1: columns, 0: {column: [column] for column in columns}}
    names = {key(name): (rank, c) for rank, tier in tiers.items() for c in tier for name in tier[c]}
    if packed := workbooks.is_one(data):
        sheets, guess = workbooks.read(data, MAX_ROWS + 2, MAX_COLUMNS + 1), ""
    else:
        text, guess = decode(data, encoding)
        sheets = {"": _csv(text, names)}
    needs = [(need,) if isinstance(need, str) else need for need in required]
    found = {title: _named(_header(lines, names)[1], names) for title, lines in sheets.items()}
    lacking = {title: [need[0] for need in needs if found[title].isdisjoint(need)] for title in sheets}
    usable = [title for title in sheets if not lacking[title]]
    if not usable:
        nearest = min(lacking.values(), key=len, default=[need[0] for need in needs])
        raise VeladaError("sheet_columns", columns=", ".join(nearest))
    if sum(len(sheets[title]) - 1 for title in usable) > MAX_ROWS:
        raise VeladaError("sheet_too_long", limit=MAX_ROWS)
    rows = [
        row
        for title in usable
        for row in _rows(sheets[title], names, _shown(title) if len(usable) > 1 else "", ragged=packed)
    ]
    ignored = dict.fromkeys(column for title in usable for column in _ignored(sheets[title], names))
    passed = tuple(_shown(title) for title in sheets if lacking[title] and sheets[title])
    return Table(rows, Notes(guess, tuple(ignored), passed))


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """CSV in which no text can run as a formula. Pass numbers as numbers, so that -5 stays one."""
    lines = []
    for row in (header, *rows):
        line = io.StringIO()
        # With its own line ending, the writer quotes a cell that holds either half of it.
        csv.writer(line).writerow(_guard(cell) if isinstance(cell, str) else cell for cell in row)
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
    text = printable(text).strip().strip("\ufeff\u200b")
    if "'" in text:
        text = re.sub(f"{_CUT}'{_FORMULA}", "", text)
    return unicodedata.normalize("NFC", text)


def _shown(text: str) -> str:
    return " ".join(printable(text[:40]).split())


def _column(cell: str, names: Names) -> tuple[int, str] | None:
    """The column that a header cell names, with or without a remark in brackets."""
    if named := names.get(key(cell)):
        return named
    named = names.get(key(re.split(r"[(\[]", cell, maxsplit=1)[0]))
    return named and (max(named[0], 1), named[1])


def _named(cells: Iterable[str], names: Names) -> set[str]:
    return {named[1] for cell in islice(cells, MAX_COLUMNS) if cell and (named := _column(cell, names))}


def _header(lines: Iterable[Line], names: Names) -> Line:
    top = islice(lines, HEADER_WITHIN)
    return max(top, key=lambda line: len(_named(line[1], names)), default=(0, []))


def _positions(header: Line, names: Names) -> dict[str, int]:
    number, cells = header
    if any(cells[MAX_COLUMNS:]):
        raise VeladaError("sheet_too_wide", limit=MAX_COLUMNS)
    claims: dict[str, list[tuple[int, int]]] = {}
    for position, cell in enumerate(cells[:MAX_COLUMNS]):
        if named := _column(cell, names):
            claims.setdefault(named[1], []).append((named[0], position))
    positions = {}
    for column, places in claims.items():
        (rank, best), *others = sorted(places)  # a column's own name outranks its other names
        if others and others[0][0] == rank:
            if rank == 2:
                continue
            first, second = _shown(cells[best]), _shown(cells[others[0][1]])
            raise VeladaError("sheet_column_twice", row=number, first=first, second=second)
        positions[column] = best
    return positions


def _ignored(lines: list[Line], names: Names) -> Iterator[str]:
    """The columns that are not read: by title, or by letter if they hold something under none."""
    top, titles = header = _header(lines, names)
    used = set(_positions(header, names).values())
    body = [cells for number, cells in lines if number > top]
    for at in sorted(set(range(min(MAX_COLUMNS, max(map(len, [titles, *body]))))) - used):
        if title := _shown("".join(titles[at : at + 1])):
            yield title
        elif any(at < len(cells) and cells[at].strip() for cells in body):
            yield chr(64 + at // 26) * (at > 25) + chr(65 + at % 26)


def _rows(lines: list[Line], names: Names, sheet: str, *, ragged: bool) -> Iterator[Row]:
    top, titles = header = _header(lines, names)
    positions = _positions(header, names)
    headers = {column: _shown(titles[position]) for column, position in positions.items()}
    for number, cells in lines:
        values = {column: _tidy(cells[at]) for column, at in positions.items() if at < len(cells)}
        if number <= top or cells == titles or not any(values.values()):
            continue
        row = Row(number, values, headers, sheet)
        # In a CSV this is a delimiter that lacks its quotes, so the cells after it have shifted.
        if not ragged and any(cell.strip() for cell in cells[len(titles) :]):
            raise VeladaError("sheet_extra_cells", row=row.place)
        yield row


def _limited(lines: Iterable[Line]) -> list[Line]:
    """Enough to tell that there are too many."""
    return list(islice(lines, MAX_ROWS + 2))


def _csv(text: str, names: Names) -> list[Line]:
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
