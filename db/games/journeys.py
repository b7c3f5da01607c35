"""Journeys. Only a name, a start and the levels drawn are stored: the rest is derived from the games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import get_args
from uuid import uuid4

from sqlmodel import Session, col, func, select

from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, LevelRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.spirit.facts import Fate
from engine.spirit.journey import Ending, Journey, Level, Start, derive, tidy_level, tidy_start
from engine.text import TITLE, clean, name_key

_FATES: dict[str, Fate] = {fate: fate for fate in get_args(Fate)}


@dataclass(frozen=True)
class Heading:
    id: str
    name: str
    finished: bool


@dataclass(frozen=True)
class Seance:
    """A game of the Journey. It has no ending while it is open, or if it was abandoned."""

    id: str
    day: date
    spirit: str  # their name, once the game has ended
    result: str | None
    ending: Ending | None
    imported: bool


@dataclass(frozen=True)
class Campaign:
    id: str
    name: str
    day: date
    finished: bool
    start: Start
    seances: tuple[Seance, ...]  # in the order played
    levels: tuple[Level, ...]  # in the order recorded

    @cached_property
    def journey(self) -> Journey:
        return self._derive((seance.id, seance.ending) for seance in self.seances)

    @property
    def open_game(self) -> str | None:
        return next((seance.id for seance in self.seances if seance.result is None), None)

    def if_it_ended(self, game: str, ending: Ending | None) -> Journey:
        """The Journey as it would be were that game corrected to this ending, or (None) deleted."""
        return self._derive((each.id, ending if each.id == game else each.ending) for each in self.seances)

    def _derive(self, endings: Iterable[tuple[str, Ending | None]]) -> Journey:
        # A level whose game was deleted keeps its place after the level recorded before it.
        after: dict[str | None, list[Level]] = defaultdict(list)
        game = None
        for level in self.levels:
            game = level.game or game
            after[game].append(level)
        history: list[Ending | Level] = [*after[None]]
        for game, ending in endings:
            history += [ending, *after[game]] if ending else after[game]
        return derive(self.start, history)


def listing(store: Store) -> list[Heading]:
    """Every Journey: those under way first, and among them the last played or begun."""
    latest = select(func.max(GameRow.number)).where(GameRow.journey_id == JourneyRow.id).scalar_subquery()
    order = (col(JourneyRow.finished), latest.desc().nulls_first(), col(JourneyRow.day).desc())
    with store.read() as session:
        return [Heading(r.id, r.name, r.finished) for r in session.exec(select(JourneyRow).order_by(*order))]


def load(store: Store, journey_id: str) -> Campaign:
    with store.read() as session:
        return read(session, journey_id)


def read(session: Session, journey_id: str) -> Campaign:
    row = _find(session, journey_id)
    played = (
        select(GameRow, ResultRow, SeatRow.name)
        .outerjoin(ResultRow, col(ResultRow.game_id) == GameRow.id)
        .outerjoin(SeatRow, (col(SeatRow.game_id) == GameRow.id) & (col(SeatRow.seat) == ResultRow.spirit))
        .where(GameRow.journey_id == journey_id)
        .order_by(col(GameRow.day), col(GameRow.number))
    )
    drawn = select(LevelRow).where(LevelRow.journey_id == journey_id).order_by(col(LevelRow.id))
    return Campaign(
        row.id,
        row.name,
        row.day,
        row.finished,
        Start(row.level, row.beyond, row.limbo, row.added, int(row.bonus), row.bonus_ghost),
        tuple(_seance(*found) for found in session.exec(played)),
        tuple(
            Level(r.game_id, r.chapter, r.ghosts, r.experience, r.helpers, r.id) for r in session.exec(drawn)
        ),
    )


def create(store: Store, name: str, start: Start | None = None, day: date | None = None) -> str:
    with store.write() as session:
        return add(session, name, start or Start(), day or date.today())


def add(session: Session, name: str, start: Start, day: date, journey_id: str | None = None) -> str:
    row = JourneyRow(id=journey_id or str(uuid4()), name="", day=day)
    _describe(session, row, name, start)
    session.add(row)
    session.flush()
    return row.id


def edit(store: Store, journey_id: str, name: str, start: Start) -> None:
    """Rename a Journey, or correct where it started."""
    with store.write() as session:
        _describe(session, _find(session, journey_id), name, start)


def finish(store: Store, journey_id: str, finished: bool = True) -> None:
    with store.write() as session:
        if finished and read(session, journey_id).open_game:
            raise VeladaError("journey_game_open")
        _find(session, journey_id).finished = finished


def delete(store: Store, journey_id: str) -> None:
    """Only one with no games, so that a single tap can never take evenings out of the history."""
    backup.automatic(store.folder, "journey")
    with store.write() as session:
        if read(session, journey_id).seances:
            raise VeladaError("journey_has_games")
        session.delete(_find(session, journey_id))


def save_level(store: Store, journey_id: str, level: Level) -> None:
    """Record the level that a win drew or, given its id, correct one."""
    with store.write() as session:
        write_level(session, journey_id, level)


def write_level(session: Session, journey_id: str, level: Level) -> None:
    level = tidy_level(level)
    if level.id is not None:
        row = _find_level(session, journey_id, level.id)
    elif read(session, journey_id).journey.owes(level.game):
        row = LevelRow(journey_id=journey_id, game_id=level.game)
    else:
        raise VeladaError("journey_no_level_owed")
    row.chapter, row.ghosts = level.chapter, level.ghosts
    row.experience, row.helpers = level.experience, level.helpers
    session.add(row)


def remove_level(store: Store, journey_id: str, level_id: int) -> None:
    backup.automatic(store.folder, "journey")
    with store.write() as session:
        session.delete(_find_level(session, journey_id, level_id))


def _seance(game: GameRow, result: ResultRow | None, spirit: str | None) -> Seance:
    ending = None
    if result and result.fate in _FATES:
        fate = _FATES[result.fate]
        ending = Ending(game.id, fate, result.ghost, result.right_card, result.listening, result.level)
    return Seance(
        game.id, game.day, spirit or "", result.result if result else None, ending, game.origin == "imported"
    )


def _describe(session: Session, row: JourneyRow, name: str, start: Start) -> None:
    name, start = " ".join(clean(name, TITLE).split()), tidy_start(start)
    if not name:
        raise VeladaError("journey_needs_a_name")
    # `velada plays` tells Journeys apart by name alone.
    if name_key(name) in map(name_key, session.exec(select(JourneyRow.name).where(JourneyRow.id != row.id))):
        raise VeladaError("journey_same_name", name=name)
    row.name, row.level, row.beyond, row.limbo = name, start.level, start.beyond, start.limbo
    row.added, row.bonus, row.bonus_ghost = start.added, bool(start.bonus), start.bonus_ghost


def _find(session: Session, journey_id: str) -> JourneyRow:
    row = session.get(JourneyRow, journey_id)
    if row is None:
        raise VeladaError("no_such_journey")
    return row


def _find_level(session: Session, journey_id: str, level_id: int) -> LevelRow:
    row = session.get(LevelRow, level_id)
    if row is None or row.journey_id != journey_id:
        raise VeladaError("journey_moved_on")
    return row
