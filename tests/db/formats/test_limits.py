"""Files that are small on disk and huge in memory, read by the real command."""

import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from db.formats import sheets
from db.formats.files import MB

HEADER, ROW = ("date", "game", "players", "result"), ("2025-10-31", "Spirit", "A; B; C", "won")
# Under Wine, the same command holds about 80 MB more before it has parsed anything.
WINE = 80 * MB if psutil.WINDOWS else 0
ODS = (Path(__file__).parents[2] / "samples" / "plays.ods").read_bytes()


def spliced(book, member, end, more):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        assert end in old.read(member)
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(end, more + end) if name == member else old.read(name))
    return file.getvalue()


def xlsx(rows):
    return spliced(sheets.write_xlsx(HEADER, [ROW]), "xl/worksheets/sheet1.xml", b"</sheetData>", rows)


def importing(data, folder, most_memory=None):
    """What the command says of the file, and the most memory that one of its processes was seen to hold."""
    (folder / "file").write_bytes(data)
    command, peak = [sys.executable, "-m", "dashboard", "import", "--dry-run", folder / "file"], 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as run:
        process = psutil.Process(run.pid)
        if most_memory and psutil.LINUX:  # There, not even a moment's excess goes unseen.
            process.rlimit(psutil.RLIMIT_AS, (most_memory, most_memory))
        while True:
            with suppress(psutil.Error):
                held = [each.memory_info().rss for each in (process, *process.children(recursive=True))]
                # For a process that is starting or ending, Wine gives the memory of the one that asks.
                own = psutil.Process().memory_info().rss
                peak = max([peak, *(each for each in held if not psutil.WINDOWS or abs(each - own) > MB)])
            with suppress(subprocess.TimeoutExpired):
                return run.communicate(timeout=0.05)[0], peak


FILES = {
    "a million formatted empty rows": (
        lambda: xlsx(b"".join(b'<row r="%d"><c s="1"/></row>' % n for n in range(3, 10**6))),
        "1 new play",
    ),
    "a huge row": (lambda: xlsx(b'<row r="3">' + b"<c><v>1</v></c>" * 2_500_000 + b"</row>"), "1 new play"),
    "one far-off cell": (lambda: xlsx(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "far from"),
    "an ods cell repeated for ever": (
        lambda: spliced(
            ODS,
            "content.xml",
            b"</table:table>",
            b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value="1" '
            b'office:value-type="float" table:number-columns-repeated="16000"/></table:table-row>',
        ),
        "workbook",
    ),
    "endless small JSON": (
        lambda: b'{"games":[],"plays":[' + b"[]," * 16_000_000 + b"[]]}",
        "too many plays",
    ),
    "endless small XML": (lambda: b"<plays>" + b"<play/>" * 1_400_000 + b"</plays>", "too many parts"),
    "endless commas": (lambda: ",".join(HEADER).encode() + b"," * 9_900_000 + b"x", "too many columns"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_it_is_read_or_refused_plainly(name, tmp_path, store):
    make, expected = FILES[name]
    said, peak = importing(make(), tmp_path, 1000 * MB)
    assert "Traceback" not in said and expected in said, said
    assert peak < 1000 * MB


@pytest.mark.slow
def test_a_workbook_that_asks_for_memory_which_the_system_would_give_is_stopped(tmp_path, store):
    two_gigabytes = xlsx(b'<row r="1000000"><c r="BL1000000"><v>1</v></c></row>')
    said, peak = importing(two_gigabytes, tmp_path)
    assert "too much memory" in said
    assert 300 * MB < peak < 1000 * MB


XML = {
    "deep": lambda: b"<a>" * 3_300_000,
    "deep and closed": lambda: b"<a>" * 1_400_000 + b"</a>" * 1_400_000,
    "wide": lambda: b"<a/>" * 2_400_000,
    "all names": lambda: b"".join(b"<a%x/>" % n for n in range(1_000_000)),
    "one tag": lambda: b"<a " + b"".join(b'a%x="" ' % n for n in range(900_000)) + b"/>",
    "one tag, just under the limit": lambda: (
        b"<a " + b"".join(b'a%x="" ' % n for n in range(299_000)) + b"/>"
    ),
    "deep, just under the limit": lambda: b"<a>" * 299_000,
    "all attributes": lambda: b'<a a="xy" b="xy" c="xy" d="xy" e="xy" f="xy"/>' * 215_000,
}


@pytest.mark.slow
@pytest.mark.parametrize("name", XML)
def test_ten_megabytes_of_sprawling_xml_are_refused_within_250_megabytes(name, tmp_path, store):
    said, peak = importing(b"<plays>" + XML[name](), tmp_path, 250 * MB)
    assert ("cut off" if "just under" in name else "too many parts") in said, said
    assert peak < 250 * MB + WINE
