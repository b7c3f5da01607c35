"""The tale of any ended game, however it reached the history."""

from typing import Any

from dashboard.shell.i18n import listed, t
from dashboard.stories import outcome, spirit, titles
from dashboard.stories.registry import STORY_TYPES
from dashboard.stories.tale import Line, Part, Passage, Tale, text_part
from dashboard.stories.wording import capital
from db.archive import history
from db.archive.history import Entry
from db.games import log
from db.games.registry import GAME_TYPES
from db.sqlite.store import Store
from engine.errors import VeladaError


def tale(store: Store, game_id: str) -> Tale:
    entry = history.entry(store, game_id)
    if entry.origin == "imported":
        return _imported(entry)
    return STORY_TYPES[entry.kind].tale(state(store, entry), titles.kicker(entry), titles.title(entry))


def state(store: Store, entry: Entry) -> Any:
    game = log.load(store, GAME_TYPES[entry.kind], entry.id).state
    if not game.result:  # another screen has undone the ending since the entry was read
        raise VeladaError("story_unfinished")
    return game


def _imported(entry: Entry) -> Tale:
    row = entry.outcome
    numbers = Passage(Line(outcome.result(row.result, row.score)), (Line(capital(titles.details(entry))),))
    parts = (
        text_part(t("tale.revelation"), spirit.fate(row.fate), "plain"),
        text_part(t("tale.remark"), row.notes),
        Part("", (numbers,), "numbers"),
    )
    return Tale(titles.kicker(entry), titles.title(entry), listed(entry.players), parts)
