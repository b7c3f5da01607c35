import csv
import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from db.formats import files, sheets, workbooks
from db.formats.answers import Answers
from db.formats.columns import Layout
from engine.errors import VeladaError

LAYOUT = Layout({"name": ("nombre", "prénom"), "score": ("puntuación",)}, [("name",)])
PLAIN = "name,score\nChloé,55\nIñaki,-5\n"
ROWS = [("Chloé", 55), ("Iñaki", -5)]


def rows(data):
    return sheets.read(data.encode() if isinstance(data, str) else data, LAYOUT, Answers())[0]


def read(data):
    return [(row["name"], row.integer("score")) for row in rows(data)]


def refusal(data):
    with pytest.raises(VeladaError) as caught:
        read(data)
    return caught.value


def workbook(hidden=(), **contents):
    book = Workbook()
    book.remove(book.active)
    for title, lines in contents.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for line in lines:
            sheet.append(line)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_reads_alike_and_only_a_guess_is_reported(encoding):
    assert read(PLAIN.encode(encoding)) == ROWS
    files.decode(PLAIN.encode(encoding), answers := Answers())
    assert [each.answer for each in answers.asked.values()] == ["cp1252"] * (encoding == "cp1252")


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("🎉💀👻éÉñ李И!?#= a", min_size=1))
def test_utf8_is_never_taken_for_anything_else(text):
    assert files.decode(f"name,score\n{text}".encode(), Answers()) == f"name,score\n{text}"


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1250"])
def test_the_reader_may_name_the_encoding(encoding):
    assert (
        files.decode("Özil; Chloé".encode(encoding), Answers({("encoding", ""): encoding})) == "Özil; Chloé"
    )


@pytest.mark.parametrize(("name", "key"), [("utf-8", "wrong"), ("klingon", "unknown"), ("zip", "unknown")])
def test_a_wrong_encoding_is_named(name, key):
    with pytest.raises(VeladaError, match=f"encoding_{key}"):
        files.decode(PLAIN.encode("cp1252"), Answers({("encoding", ""): name}))


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",,\r\n"),
        "sep=|\n" + PLAIN.replace(",", "|"),
        "Our games, by name\n\n,\n" + PLAIN,
        PLAIN.replace("name,score", " PRENOM: ,Puntuacion (final)"),
        "where,score,name\nhome,55.0,Chloé\n,,\nname only elsewhere,,\naway,−5,Iñaki",
        'name, score\n"Chloé" , "55,00"\nname, score\n Iñaki , -5E+00\n',
    ],
)
def test_a_csv_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == ROWS


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [row.place for row in rows('Title\n\nname\n"two\nlines"\n\nlast\n')] == ["4", "6"]


def test_every_visible_sheet_with_the_header_is_read_and_named():
    data = workbook(
        hidden=["Old"],
        Cover=[["Our games"]],
        Old=[["name"], ["Nobody"]],
        First=[["Title"], [], [None, "Nombre", "score"], [None, *ROWS[0]]],
        Second=[["name", "score"], ROWS[1]],
    )
    assert read(data) == ROWS
    assert [row.place for row in rows(data)] == ["4 (First)", "2 (Second)"]


@pytest.mark.parametrize(
    ("data", "key", "values"),
    [
        (b"", "file_empty", {}),
        ("score\n5", "sheet_columns", {"columns": "name"}),
        ("nombre,prénom\na,b", "sheet_unclear", {"columns": "nombre, prénom"}),
        ("name,score\nAna,5\nBruno, junior,5", "sheet_extra_cells", {"row": "3"}),
        ('name,score\n"Ana,5\n"Bruno",5', "sheet_quotes", {"row": 2}),
        ("name,Puntuación\nAna,1.000", "cell_not_whole", {"row": "2", "column": "Puntuación"}),
        ("name,score\nAna,5.5", "cell_not_whole", {"value": "5.5"}),
        (workbook(A=[["name", "score"], ["Ana", "=70-15"]]), "cell_not_whole", {"value": "=70-15"}),
        (b"\xd0\xcf\x11\xe0 half an xls", "sheet_damaged", {}),
        (workbook(A=[["name", "score"], ["Ana", "#REF!"]]), "cell_not_whole", {"value": "#REF!"}),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(200)), "file_not_text", {}),
        (workbook(A=[["name"]])[:-100], "sheet_damaged", {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, key, values):
    error = refusal(data)
    assert error.key == key
    assert values.items() <= error.values.items()


def test_each_limit_is_where_it_is_said_to_be():
    full = "name\n" + "a\n" * sheets.MAX_ROWS
    assert len(rows(full)) == sheets.MAX_ROWS
    assert refusal(full + "a\n").key == "sheet_too_long"
    assert refusal(b"a" * (sheets.MAX_BYTES + 1)).key == "file_too_big"
    assert refusal("name" + ",x" * sheets.MAX_COLUMNS).key == "sheet_too_wide"
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(workbooks.MAX_UNPACKED + 1))
    assert refusal(bomb.getvalue()).key == "sheet_unpacked"


def test_the_row_limit_counts_all_sheets_together(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 10)
    lines = [["name"], *[["a"]] * 6]
    assert len(rows(workbook(A=lines))) == 6
    assert refusal(workbook(A=lines, B=lines, C=lines)).key == "sheet_too_long"


TRICKY = st.lists(
    st.text("=+-@'\";,\t\n a1é#", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=20
)


@settings(derandomize=True, deadline=None, database=None)
@given(TRICKY)
def test_csv_text_comes_back_unchanged_and_is_no_formula_under_any_delimiter(texts):
    written = sheets.write_csv(["name", "score"], [(text, 5) for text in texts])
    assert read(written) == [(text, 5) for text in texts]
    for delimiter in ",;\t":
        for line in csv.reader(io.StringIO(written), delimiter=delimiter):
            assert not any(re.match(r"[=+\-@]", cell) for cell in line)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(TRICKY)
def test_xlsx_text_comes_back_unchanged_and_is_stored_as_text(texts):
    texts = [*texts, "=1+1", "#REF!"]
    written = sheets.write_xlsx(["name", "score"], [(text, -5) for text in texts])
    assert read(written) == [(text, -5) for text in texts]
    _, *lines = load_workbook(io.BytesIO(written)).active.rows
    assert {(name.data_type, score.data_type) for name, score in lines} == {("s", "n")}


def test_a_negative_score_stays_a_number():
    assert sheets.write_csv(["name", "score"], [("-5", -5)]) == "name,score\n'-5,-5\n"
