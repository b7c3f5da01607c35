"""The tale of any ended game, however it reached the history."""

from dashboard.shell.i18n import listed, t
from dashboard.stories import espinas, outcome, spirit, titles
from dashboard.stories.tale import Line, Part, Passage, Tale, remark, text_part
from dashboard.stories.wording import capital
from db.archive import history
from db.archive.history import Entry
from db.games import log
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from engine.errors import VeladaError


def tale(store: Store, game_id: str) -> Tale:
    entry = history.entry(store, game_id)
    if entry.origin == "imported":
        return _imported(entry)
    # Another screen may have undone the ending since the entry was read.
    if entry.kind == "espinas":
        if (night := log.load(store, ESPINAS, game_id).state).result:
            return espinas.tale(night, entry)
    elif (seance := log.load(store, SPIRIT, game_id).state).result:
        return spirit.tale(seance, entry)
    raise VeladaError("story_unfinished")


def _imported(entry: Entry) -> Tale:
    row = entry.outcome
    numbers = Passage(outcome.result(row.result, row.score), (Line(capital(outcome.details(entry))),))
    parts = (
        text_part(t("tale.revelation"), spirit.fate(row.fate), "plain"),
        remark(row.notes),
        Part(t("tale.reckoning.heading"), (numbers,), "numbers"),
    )
    return Tale(outcome.kicker(entry), titles.title(entry), listed(entry.players), parts)
