"""The wordings that the table has taught the checker."""

from collections.abc import Iterable

from sqlmodel import column, select

from db.sqlite.store import Store
from db.sqlite.tables import RulingRow
from engine.words import Ruling


def remembered(store: Store, lang: str) -> list[Ruling]:
    """Oldest first: between two that disagree, the checker follows the later."""
    with store.read() as session:
        rows = select(RulingRow).where(RulingRow.lang == lang).order_by(column("rowid"))
        return [Ruling(row.key, row.said, row.accepted) for row in session.exec(rows)]


def remember(store: Store, lang: str, rulings: Iterable[Ruling]) -> None:
    with store.write() as session:
        for ruling in rulings:
            session.merge(RulingRow(lang=lang, key=ruling.key, said=ruling.said, accepted=ruling.accepted))


def forget(store: Store, lang: str, ruling: Ruling) -> None:
    with store.write() as session:
        if row := session.get(RulingRow, (lang, ruling.key, ruling.said)):
            session.delete(row)
