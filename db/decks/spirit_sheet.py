"""A Ghost or a Question as a row of a spreadsheet."""

from dataclasses import asdict

from db.decks.cards import identity
from db.decks.spirit.own import LISTENING_LEVELS
from db.formats.sheets import Cell, Row, is_blank
from engine.spirit import requirements
from engine.spirit.cards import Ghost, Question
from engine.text import LINE, TITLE

COLUMNS = ("kind", "title", "text", "vision", "requirement", "level", "id", "lang")
NAMED_BY = {Ghost.kind: "title", Question.kind: "text"}


def cells(card: Ghost | Question, lang: str) -> list[Cell]:
    parts = asdict(card) | {"kind": card.kind, "lang": lang}
    return [parts.get(column) for column in COLUMNS]


def card(row: Row, kind: str) -> Ghost | Question:
    read = _question(row) if kind == Question.kind else _ghost(row)
    if not identity(read):
        raise row.error("cell_empty", NAMED_BY[kind])
    return read


def _question(row: Row) -> Question:
    wording = "text" if row["text"] else "title"
    for column in ("title", "vision", "requirement", "level"):
        if column != wording and not is_blank(row[column]):
            raise row.error("deck_stray_cell", column, kind=row["kind"][:40])
    return Question(row.text("id", TITLE), row.text(wording, LINE))


def _ghost(row: Row) -> Ghost:
    """An empty level is read as 0, so that a merge can keep the deck's own."""
    level = row.integer("level")
    if level is not None and level not in LISTENING_LEVELS:
        raise row.error("deck_level", "level", most=max(LISTENING_LEVELS))
    words = row.text("title", TITLE), row.text("text", LINE), row.text("vision", LINE)
    return Ghost(row.text("id", TITLE), *words, _requirement(row), level or 0)


def _requirement(row: Row) -> str:
    """Those of the Journey are read too, but a refusal does not list them."""
    if row["requirement"] in requirements.JOURNEY:
        return row["requirement"]
    return row.choice("requirement", {name: (name,) for name in requirements.BASE}) or ""
