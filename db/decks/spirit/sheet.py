"""Spirit's cards as a spreadsheet."""

from dataclasses import asdict

from db.decks.spirit import ghosts, questions
from db.formats import sheets

COLUMNS = ("kind", "title", "text", "vision", "requirement", "level", "id", "lang")


def spirit_csv(lang: str, up_to: int) -> str:
    rows = (
        asdict(card) | {"kind": kind, "lang": lang}
        for kind, cards in (("ghost", ghosts(lang, up_to)), ("question", questions(lang)))
        for card in cards
    )
    return sheets.write_csv(COLUMNS, ([row.get(column) for column in COLUMNS] for row in rows))
