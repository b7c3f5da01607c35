import pytest

from db.formats import sheets
from engine.text import STORY

ROWS = [
    ("lang", "key", "said"),
    ("es", "ataúd pequeño", "un ataud pequeño"),
    ("fr", "cœur brûlé", "un cœur"),
    ("en", "locket", "a rocket"),
]
VERDICTS = (0, "yes\nno\nvote\n", "")


def tsv(rows, end="\n"):
    return "".join("\t".join(row) + end for row in rows)


@pytest.fixture
def batch(velada, tmp_path):
    def run(content, *options, command="check"):
        path = tmp_path / "batch.tsv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return velada(command, "--batch", path, *options)

    return run


def test_check_prints_one_verdict(velada):
    assert velada("check", "tin whistle; bowl", "a bowl with a tin whistel") == (0, "yes\n", "")
    assert velada("check", "--lang", "es", "sombra", "sobra") == (0, "vote\n", "")
    assert velada("check", "locket", "") == (0, "no\n", "")


def test_family_prints_one_verdict(velada):
    assert velada("family", "--lang", "fr", "Le marin noyé", "mer") == (0, "related\n", "")
    assert velada("family", "The drowned sailor", "sea") == (0, "clear\n", "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "two texts"),
        (("key",), "two texts"),
        ((" ", "said"), "two texts"),
        (("key", "said", "--batch", "file"), "two texts"),
        (("--lang", "de", "key", "said"), "“de”"),
        (("key", "s" * (STORY + 1)), str(STORY)),
        (("--batch", "nowhere.tsv"), "nowhere.tsv"),
    ],
)
def test_bad_arguments_name_their_cause(velada, arguments, cause):
    code, output, errors = velada("check", *arguments)
    assert (code, output) == (1, "")
    assert cause in errors


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
def test_a_batch_reads_alike_however_it_was_saved(batch, encoding, end):
    assert batch(tsv(ROWS, end).encode(encoding)) == VERDICTS


def test_a_batch_may_have_other_columns_in_any_order_and_case(batch):
    rows = [(said, "note", key, lang.upper()) for lang, key, said in ROWS[1:]]
    assert batch(tsv([("Said", "Note", " KEY ", "Lang"), *rows])) == VERDICTS


def test_a_batch_may_be_a_workbook(batch):
    assert batch(sheets.write_xlsx(ROWS[0], ROWS[1:])) == VERDICTS


def test_a_row_without_a_language_takes_the_options(batch):
    assert batch("key\tsaid\nsombra\tsobra\n", "--lang", "es") == (0, "vote\n", "")


def test_a_stray_quote_swallows_no_row(batch):
    rows = [ROWS[0], ("en", "help", '"help" on the wall'), ("en", "rope", '"rope'), ("en", "nail", 'a 6"')]
    assert batch(tsv(rows)) == (0, "yes\nyes\nno\n", "")


def test_a_spreadsheets_quoted_cell_may_span_lines(batch):
    assert batch(tsv([ROWS[0], ("en", "rope; nail", '"a rope\na nail"')])) == (0, "yes\n", "")


def test_family_reads_a_batch_too(batch):
    rows = [ROWS[0], ("en", "a sailor", "sail"), ("en", "a lock", "unlock"), ("es", "el mar", "")]
    assert batch(tsv(rows), command="family") == (0, "related\nmaybe\nclear\n", "")


@pytest.mark.parametrize(
    ("row", "cause"),
    [(("de", "key", "said"), "“de”"), (("en", "", "said"), "empty"), (("en", "key", "s" * 4001), "4000")],
)
def test_a_bad_row_is_named_and_no_verdict_is_printed(batch, row, cause):
    code, output, errors = batch(tsv([*ROWS, row]))
    assert (code, output) == (1, "")
    assert "Row 5" in errors
    assert cause in errors


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: "lang\tkey\nen\trope\n", "said"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text"),
        (lambda: b"a" * (sheets.MAX_BYTES + 1), "too big"),
        (lambda: tsv([ROWS[0], *[ROWS[1]] * (sheets.MAX_ROWS + 1)]), "too many rows"),
    ],
)
def test_a_bad_file_names_its_cause(batch, content, cause):
    code, output, errors = batch(content())
    assert (code, output) == (1, "")
    assert cause in errors
