"""Searching the ended games, whatever is typed."""

import re
from collections.abc import Iterable
from itertools import chain

from sqlalchemy import column, literal_column, table, true
from sqlmodel import Session, col, func, or_, select

from db.archive import history
from db.archive.history import Condition, Page
from db.formats import dates
from db.games import log
from db.games.registry import GAME_TYPES
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, SceneRow, SeatRow
from engine.text import LINE, fold

MOST_WORDS = 10
SHORTEST_START = 3  # a shorter word, or a number, must be found whole

_INDEX = table("story_index", column("rowid"), column("words"))


def words(text: str) -> list[str]:
    """Letters and digits only, so nothing typed can reach FTS5 as syntax."""
    return re.findall(r"[^\W_]+", fold(text))


def wanted(query: str) -> list[str]:
    return list(dict.fromkeys(words(query[:LINE])))[:MOST_WORDS]


def finds(word: str, text: str) -> bool:
    return any(other.startswith(word) if _may_start(word) else other == word for other in words(text))


def search(store: Store, query: str, kind: str | None = None, page: int = 1) -> Page:
    """The games that hold every word: in their story, date, players' names or Journey's. Newest first."""
    if not (sought := wanted(query)):
        return Page((), 1, 0)
    with store.read() as session:
        return history.newest(session, _conditions(session, sought), kind, page)


def passage(store: Store, entry: history.Entry, query: str) -> str:
    """The text in which a game was found, as it was typed. Empty if only a name or its title matched."""
    sought = wanted(query)
    scenes = select(SceneRow.note, SceneRow.event, SceneRow.location, SceneRow.key_terms)
    with store.read() as session:
        told = session.exec(scenes.where(SceneRow.game_id == entry.id).order_by(col(SceneRow.time)))
        if found := _best([entry.outcome.notes, *chain(*told)], sought):
            return found
        # The rest of a story is only in the index, folded, and in the steps. Replay only if it is there.
        game = log.find(session, entry.id)
        indexed = session.exec(select(_INDEX.c.words).where(_INDEX.c.rowid == game.number)).first() or ""
        if game.origin == "imported" or not _best([indexed], sought):
            return ""
        game_type = GAME_TYPES[entry.kind]
        return _best(game_type.results(log.read(session, game_type, game).state).words, sought)


def _best(texts: Iterable[str], sought: list[str]) -> str:
    scored = ((sum(finds(word, text) for word in sought), text) for text in texts if text)
    hits, text = max(scored, key=lambda pair: pair[0], default=(0, ""))
    return text if hits else ""


def _may_start(word: str) -> bool:
    return len(word) >= SHORTEST_START and not word.isdigit()


def _conditions(session: Session, sought: list[str]) -> list[Condition]:
    # Names can change, so they are not in the index.
    players = session.exec(select(SeatRow.name_key).distinct()).all()
    journeys = session.exec(select(JourneyRow.id, JourneyRow.name)).all()
    conditions, dated = [], _dated(sought)
    for word in sought:
        match = literal_column("story_index").match(f'"{word}"*' if _may_start(word) else f'"{word}"')
        ways = [col(GameRow.number).in_(select(_INDEX.c.rowid).where(match))]
        if keys := [key for key in players if finds(word, key)]:
            ways.append(col(GameRow.id).in_(select(SeatRow.game_id).where(col(SeatRow.name_key).in_(keys))))
        if ids := [journey for journey, name in journeys if finds(word, name)]:
            ways.append(col(GameRow.journey_id).in_(ids))
        conditions.append(or_(*ways, *dated.get(word, ())))
    return conditions


def _dated(sought: list[str]) -> dict[str, list[Condition]]:
    """What each word would say of a game's day. Only whole names are months: Marc is not March."""
    year, month, day = (func.substr(GameRow.day, *place) for place in ((1, 4), (6, 2), (9, 2)))
    months = {word: [month == f"{number:02}"] for word in sought if (number := dates.month_named(word))}
    years = {word: [year == word] for word in sought if re.fullmatch("(19|20)[0-9]{2}", word)}
    if not (months or years):
        return {}
    # Beside those, a small number is the day in "14 March", the month in "2026-03" and either in "3/14/2026".
    numbers = {
        word: found[1] for word in sought if (found := re.fullmatch("([0-9]{1,2})(st|nd|rd|th|er)?", word))
    }
    parts = (day,) if months else (month,) if len(numbers) == 1 else (day, month)
    small = {word: [part == number.zfill(2) for part in parts] for word, number in numbers.items()}
    return months | years | small | {word: [true()] for word in sought if word in dates.FILLERS}
