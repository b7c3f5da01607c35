"""`velada check` and `velada family`."""

import argparse
import re
from pathlib import Path

from engine.errors import VeladaError
from engine.text import LANGUAGES, LINE, STORY, language

# The limits of the two texts, in characters.
_LIMITS = {"check": (LINE, STORY), "family": (STORY, LINE)}
# A TSV cell that opens a quotation, but is not a quoted cell as a spreadsheet writes them.
_BARE_QUOTE = re.compile(r'(?:^|(?<=[\t\r\n]))(?! *"(?:[^"\t\r\n]|"")*" *(?:[\t\r\n]|$)) *"[^\t\r\n]*')


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    check = commands.add_parser("check", help="judge a statement against key terms: yes, vote or no")
    check.add_argument("key", nargs="?", metavar="KEY", help="the key terms, separated by ;")
    check.add_argument("said", nargs="?", metavar="SAID", help="the statement")
    family = commands.add_parser("family", help="judge an Answer against a card: related, maybe or clear")
    family.add_argument("key", nargs="?", metavar="CARD_TEXT", help="the words on the Ghost card")
    family.add_argument("said", nargs="?", metavar="ANSWER", help="the Spirit's Answer")
    for name, parser in (("check", check), ("family", family)):
        parser.add_argument("--lang", default="en", metavar="L", help=f"{', '.join(LANGUAGES)} (default: en)")
        parser.add_argument(
            "--batch", type=Path, metavar="FILE", help="judge each row of a TSV with columns lang, key, said"
        )
        parser.set_defaults(run=_run, checker=name)


def _run(options: argparse.Namespace) -> None:
    from engine import words

    lang = language(options.lang)
    if options.batch and options.key is None:
        rows = _batch(options.batch, lang, *_LIMITS[options.checker])
    elif options.batch or options.said is None or not options.key.strip():
        raise VeladaError("words_arguments")
    else:
        rows = [(options.key, options.said, lang)]
    checker = words.check if options.checker == "check" else words.family
    for row in rows:
        print(checker(*row).verdict)


def _batch(path: Path, lang: str, key_limit: int, said_limit: int) -> list[tuple[str, str, str]]:
    """Every row is read before any is judged, so a bad one leaves no half answer."""
    from db.formats import languages, sheets
    from db.formats.answers import Answers
    from db.formats.columns import Layout
    from db.formats.files import read_bytes

    rows, columns = [], {"lang": languages.words("deck.columns.lang"), "key": (), "said": ()}
    data = _with_quotes_kept(read_bytes(path, sheets.MAX_BYTES))
    for row in sheets.read(data, Layout(columns, [("key",), ("said",)]), Answers())[0]:
        if not row["key"]:
            raise row.error("cell_empty", "key")
        key, said = row.text("key", key_limit), row.text("said", said_limit)
        rows.append((key, said, row.choice("lang", languages.language_names()) or lang))
    return rows


def _with_quotes_kept(data: bytes) -> bytes:
    """Scripts write TSV with no quoting, so in a full grid of cells a stray quote is only text."""
    from db.formats.answers import Answers
    from db.formats.files import decode

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf")):  # a workbook
        return data
    text = decode(data, Answers())
    tabs = {line.count("\t") for line in re.split("[\r\n]", text) if line.strip()}
    if len(tabs) != 1 or tabs == {0}:
        return data
    kept = _BARE_QUOTE.sub(lambda cell: '"{}"'.format(cell[0].replace('"', '""')), text)
    return data if kept == text else kept.encode("utf-8-sig")
