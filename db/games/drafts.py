"""Half-typed text, by game. It is no step: nothing replays it, and Undo does not touch it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import col, delete, select

from db.games.log import find
from db.sqlite.store import Store
from db.sqlite.tables import DraftRow

UNDONE = "undone"  # the `screen` of a draft that holds the words of an undone step that was face down


@dataclass(frozen=True)
class Draft:
    form: str
    seat: int | None  # whose phone it was typed on, or None for a shared screen
    screen: str  # which of the shared screens, since two can have the same form open
    fields: dict[str, str]  # only the boxes that were touched
    was: dict[str, str]  # what each held before

    @property
    def key(self) -> tuple[str, str, str]:
        return self.form, "" if self.seat is None else str(self.seat), self.screen


def load(store: Store, game_id: str) -> list[Draft]:
    """Oldest first. One that is damaged is left out, so that it cannot stop the game."""
    found = []
    with store.read() as session:
        for row in session.exec(select(DraftRow).where(DraftRow.game_id == game_id).order_by(DraftRow.at)):
            try:
                seat = int(row.author) if row.author else None
                found.append(
                    Draft(row.form, seat, row.scope, dict(json.loads(row.fields)), dict(json.loads(row.was)))
                )
            except (ValueError, TypeError):
                continue
    return found


def change(store: Store, game_id: str, remove: Iterable[Draft], add: Iterable[Draft]) -> None:
    with store.write() as session:
        find(session, game_id)
        key = col(DraftRow.form), col(DraftRow.author), col(DraftRow.scope)
        for draft in remove:
            same = (column == value for column, value in zip(key, draft.key, strict=True))
            session.exec(delete(DraftRow).where(col(DraftRow.game_id) == game_id, *same))
        for draft in add:
            form, author, scope = draft.key
            texts = {"fields": json.dumps(draft.fields), "was": json.dumps(draft.was)}
            at = datetime.now(UTC).isoformat()
            session.merge(DraftRow(game_id=game_id, form=form, author=author, scope=scope, at=at, **texts))
