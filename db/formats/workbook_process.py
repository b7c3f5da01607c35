"""Run by `workbooks`: a workbook on standard input, and its filled rows as JSON on standard output."""

import datetime
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import iterparse

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

LONGEST_CELL = 5000  # past every column's own limit

# The reader gives an empty cell for these two, which would pass for a score that nobody wrote down.
_ERROR = re.compile(rb'(<c [^<>]{0,80})t="e"')
_UNCALCULATED = re.compile(rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, by row and column


def main(most_rows: int, most_columns: int, most_bytes: int) -> object:
    """Each visible sheet's rows by its title, or else the key of a refusal."""
    data, merged = sys.stdin.buffer.read(), {}
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:  # it unpacks no more
                return "sheet_unpacked"
            if not {"xl", "content.xml"} & {name.split("/")[0] for name in archive.namelist()}:
                return "sheet_format"
            if "content.xml" in archive.namelist():
                merged = _merged_in_ods(archive.read("content.xml"))
            data = _with_faults_as_text(archive)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            grid = book.get_sheet_by_name(sheet.name)
            lines = _lines(grid, grid.merged_cell_ranges or merged.get(sheet.name, []), most_columns)
            sheets[sheet.name] = kept = list(islice(lines, most_rows))
            most_bytes -= sum(len(cell) + 1 for _, cells in kept for cell in cells)
            if most_bytes < 0:  # one text can fill any number of cells
                return "sheet_unpacked"
    return sheets


def _with_faults_as_text(archive: zipfile.ZipFile) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as plain:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                part = _ERROR.sub(rb'\1t="str"', part)
                part = _UNCALCULATED.sub(rb'<c \1 t="str"><v>=\2</v></c>', part)
            plain.writestr(name, part)
    return file.getvalue()


def _merged_in_ods(content: bytes) -> dict[str, list[Range]]:
    """The reader knows the merged cells of the other formats only."""
    merged: dict[str, list[Range]] = {}
    ranges, row, column = list[Range](), 0, 0
    for _, part in iterparse(io.BytesIO(content)) if b"rows-spanned" in content else ():
        if part.tag.endswith("table-cell"):
            if (rows := int(part.get(f"{_ODS}number-rows-spanned", 1))) > 1:
                ranges.append(((row, column), (row + rows - 1, column)))
            column += int(part.get(f"{_ODS}number-columns-repeated", 1))
        elif part.tag == f"{_ODS}table-row":
            row, column = row + int(part.get(f"{_ODS}number-rows-repeated", 1)), 0
        elif part.tag == f"{_ODS}table":
            merged[part.get(f"{_ODS}name", "")], ranges, row = ranges, [], 0
        part.clear()
    return merged


def _lines(sheet: CalamineSheet, ranges: list[Range], most_columns: int) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in ranges:
        merged.setdefault(top, []).append((left, bottom))
    above: dict[int, tuple[str, int]] = {}  # by column: a merged cell's text, and its last row
    for row, values in enumerate(sheet.iter_rows()):
        if values.count("") == len(values):
            continue
        cells = [*margin, *map(_as_text, values[:most_columns])][:most_columns]
        for column, (text, bottom) in above.items():
            if row <= bottom:
                cells[column] = text  # whatever lies hidden under it
        above |= {left: (cells[left], bottom) for left, bottom in merged.get(row, ()) if left < len(cells)}
        yield row + 1, cells


def _as_text(value: object) -> str:
    match value:
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case float() if value.is_integer():
            return str(int(value))
        case _:
            return str(value).strip()[:LONGEST_CELL].replace("_x000D_", "")  # Excel's carriage return


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        answer = main(*map(int, sys.argv[1:]))
    except PasswordError:
        answer = "sheet_format"
    sys.stdout.write(json.dumps(answer))
