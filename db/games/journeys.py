"""Journeys. Only a name, a start and the levels drawn are stored: the rest is derived from the games."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import get_args
from uuid import uuid4

from sqlmodel import Session, col, func, select

from db.decks.spirit import LEVELS, ghosts
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, JourneyRow, LevelRow, ResultRow, SeatRow
from engine.errors import VeladaError
from engine.spirit.facts import Fate
from engine.spirit.journey import GHOSTS_IN_THE_BOX, Ending, Journey, Level, Start, derive, tidy_start
from engine.text import TITLE, clean_name, name_key

_FATES: dict[str, Fate] = {fate: fate for fate in get_args(Fate)}


@dataclass(frozen=True)
class Heading:
    id: str
    name: str
    finished: bool
    built_in: bool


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
    levels: tuple[Level, ...]  # in the order drawn
    places: tuple[int, ...]  # how many of the séances come before each level
    built_in: bool

    @cached_property
    def history(self) -> tuple[Seance | Level, ...]:
        entries: list[Seance | Level] = [*self.seances]
        for earlier, (place, level) in enumerate(zip(self.places, self.levels, strict=True)):
            entries.insert(place + earlier, level)
        return tuple(entries)

    @cached_property
    def journey(self) -> Journey:
        return self.if_it_ended("", None)

    @property
    def open_game(self) -> str | None:
        return next((seance.id for seance in self.seances if seance.result is None), None)

    @property
    def is_over(self) -> bool:
        """Velada has too few Ghosts left to deal to any table."""
        return self.built_in and self.journey.is_spent and not self.open_game

    def if_it_ended(self, game: str, ending: Ending | None) -> Journey:
        """The Journey as it would be were that game corrected to this ending, or (None) deleted."""
        entries = (
            e if isinstance(e, Level) else e.ending if e.id != game else self._corrected(e, ending)
            for e in self.history
        )
        return derive(self.start, filter(None, entries), LEVELS if self.built_in else None)

    def _corrected(self, seance: Seance, ending: Ending | None) -> Ending | None:
        """No correction changes which Ghost was dealt."""
        if not self.built_in:
            return ending
        return ending and seance.ending and replace(ending, card=seance.ending.card)

    def successor(self, game: str) -> Seance | None:
        """The next game that counts. An abandoned one does not."""
        later = self.seances[[seance.id for seance in self.seances].index(game) + 1 :]
        return next((seance for seance in later if seance.ending or not seance.result), None)


def listing(store: Store) -> list[Heading]:
    """Every Journey: those under way first, and among them the last played or begun."""
    latest = select(func.max(GameRow.number)).where(GameRow.journey_id == JourneyRow.id).scalar_subquery()
    order = (col(JourneyRow.finished), latest.desc().nulls_first(), col(JourneyRow.day).desc())
    with store.read() as session:
        return [
            Heading(r.id, r.name, r.finished, r.built_in)
            for r in session.exec(select(JourneyRow).order_by(*order))
        ]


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
    games = session.exec(played).all()
    order = [(game.day, game.number) for game, _, _ in games]
    drawn = select(LevelRow).where(LevelRow.journey_id == journey_id)
    levels = session.exec(drawn.order_by(col(LevelRow.day), col(LevelRow.place), col(LevelRow.id))).all()
    return Campaign(
        row.id,
        row.name,
        row.day,
        row.finished,
        Start(row.level, row.beyond, row.limbo, row.added, int(row.bonus), row.bonus_ghost),
        tuple(_seance(row, *found) for found in games),
        tuple(Level(r.game_id, r.chapter, r.ghosts, r.experience, r.helpers, r.id) for r in levels),
        tuple(bisect_right(order, (level.day, level.place)) for level in levels),
        row.built_in,
    )


def create(
    store: Store, name: str, start: Start | None = None, day: date | None = None, built_in: bool = False
) -> str:
    with store.write() as session:
        return add(session, name, start or Start(), day or date.today(), built_in=built_in)


def add(
    session: Session,
    name: str,
    start: Start,
    day: date,
    journey_id: str | None = None,
    built_in: bool = False,
) -> str:
    row = JourneyRow(id=journey_id or str(uuid4()), name="", day=day, built_in=built_in)
    if built_in:  # It begins with every Ghost that needs no unlocking, which is more than a box holds.
        row.added = len(ghosts("en")) - GHOSTS_IN_THE_BOX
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


def _seance(journey: JourneyRow, game: GameRow, result: ResultRow | None, spirit: str | None) -> Seance:
    ending = None
    # A play imported into a built-in Journey names none of its Ghosts, and so moves none.
    if result and result.fate in _FATES and (result.card or not journey.built_in):
        fate = _FATES[result.fate]
        ending = Ending(
            game.id,
            fate,
            result.ghost,
            result.right_card,
            result.listening,
            result.level,
            result.bonus,
            result.card,
        )
    return Seance(
        game.id, game.day, spirit or "", result.result if result else None, ending, game.origin == "imported"
    )


def _describe(session: Session, row: JourneyRow, name: str, start: Start) -> None:
    name, start = clean_name(name, TITLE), tidy_start(start)
    if row.built_in:
        if start not in (Start(), begun := Start(added=row.added)):
            raise VeladaError("journey_built_in")
        start = begun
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
