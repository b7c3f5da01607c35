"""The one path for every change to a game: check the step number, ask the rules, append."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, Generic
from uuid import uuid4

from sqlmodel import Session, select

from db.games.kind import Kind, S
from db.games.results import add_game, write_results
from db.sqlite import backup
from db.sqlite.store import Store
from db.sqlite.tables import GameRow, LevelRow
from engine.errors import VeladaError

UNDO, REDO, OPEN = "undo", "redo", "open"

Move = Callable[[S], Sequence[Any]]
Step = tuple[str, Sequence[Any]]  # a move's name and its facts
Stored = tuple[str, str]  # the same, with the facts as JSON


@dataclass(frozen=True)
class Saved(Generic[S]):
    id: str
    step: int
    state: S
    day: date
    undo: str | None  # the name of the move that Undo would take back
    redo: str | None
    version: str = field(compare=False)


def move_name(move: Callable[..., Any]) -> str:
    return str(getattr(move, "func", move).__name__)


def start(
    store: Store,
    kind: Kind[S],
    facts: Sequence[Any],
    *,
    journey_id: str | None = None,
    now: datetime | None = None,
) -> str:
    """Save a game's opening facts and return its id. `now` is the table's own time, with its zone."""
    with store.write() as session:
        return record(session, kind, [(OPEN, facts)], journey_id=journey_id, now=now)


def record(
    session: Session,
    kind: Kind[S],
    steps: Sequence[Step],
    *,
    journey_id: str | None = None,
    now: datetime | None = None,
    origin: str = "played",
    game_id: str | None = None,
) -> str:
    """Add a game with all the steps it has so far."""
    now = now or datetime.now().astimezone()
    state = kind.replay(fact for _, facts in steps for fact in facts)
    game = GameRow(
        id=game_id or str(uuid4()),
        kind=kind.name,
        origin=origin,
        day=now.date(),
        began_at=now.isoformat(timespec="seconds"),
        journey_id=journey_id,
    )
    add_game(session, game, state.players)
    _append(session, kind, game, steps, now)
    _after_step(session, kind, game, None, state)
    return game.id


def load(store: Store, kind: Kind[S], game_id: str) -> Saved[S]:
    with store.read() as session:
        return read(session, kind, find(session, game_id))


def play(store: Store, kind: Kind[S], game_id: str, seen: int, move: Move[S]) -> Saved[S]:
    """Make a move. `seen` is the step that its screen was drawn from."""
    return _step(store, kind, game_id, seen, lambda saved: (move_name(move), move(saved.state)))


def undo(store: Store, kind: Kind[S], game_id: str, seen: int) -> Saved[S]:
    return _step(store, kind, game_id, seen, lambda saved: _rewind(UNDO, saved.undo))


def redo(store: Store, kind: Kind[S], game_id: str, seen: int) -> Saved[S]:
    return _step(store, kind, game_id, seen, lambda saved: _rewind(REDO, saved.redo))


def delete(store: Store, game_id: str) -> None:
    backup.automatic(store.folder, "deletion")
    with store.write() as session:
        game = find(session, game_id)
        write_results(session, game, None)
        session.delete(game)


def last_step(store: Store, game_id: str) -> int | None:
    with store.read() as session:
        return session.exec(select(GameRow.step).where(GameRow.id == game_id)).first()


def version(store: Store, game_id: str) -> str:
    """Changes whenever the game's screen should. Empty once the game is deleted."""
    with store.read() as session:
        game = session.exec(select(GameRow).where(GameRow.id == game_id)).first()
        return _version(session, game) if game else ""


def _version(session: Session, game: GameRow) -> str:
    # The level drawn after a won séance is no step, though the ending shows it.
    drawn = game.ended and session.exec(select(LevelRow.id).where(LevelRow.game_id == game.id)).first()
    return f"{game.step}+level" if drawn else str(game.step)


def find(session: Session, game_id: str) -> GameRow:
    game = session.exec(select(GameRow).where(GameRow.id == game_id)).first()
    if game is None:
        raise VeladaError("no_such_game")
    return game


def read(session: Session, kind: Kind[S], game: GameRow) -> Saved[S]:
    return _assemble(session, kind, game, *_stored(session, kind, game))


def _stored(session: Session, kind: Kind[S], game: GameRow) -> tuple[list[Stored], tuple[str, ...]]:
    """The steps and the players' names. In plain SQL, since every tap waits for it."""
    if game.kind != kind.name or game.origin == "imported":
        raise VeladaError("no_such_game")
    sql = session.connection().exec_driver_sql
    steps = sql("SELECT move, facts FROM step WHERE game_id = ? ORDER BY number", (game.id,))
    names = sql("SELECT name FROM seat WHERE game_id = ? ORDER BY seat", (game.id,))
    return [(move, facts) for move, facts in steps], tuple(names.scalars())


def _assemble(
    session: Session, kind: Kind[S], game: GameRow, stored: list[Stored], players: tuple[str, ...]
) -> Saved[S]:
    done: list[Stored] = []
    undone: list[Stored] = []
    try:
        for move, facts in stored:
            if move == UNDO:
                undone.append(done.pop())
            elif move == REDO:
                done.append(undone.pop())
            else:
                done.append((move, facts))
                undone.clear()
        state = _replay(kind, tuple(facts for _, facts in done))
    except (ValueError, LookupError, TypeError, AssertionError) as error:
        raise VeladaError("game_damaged", id=game.id) from error
    if len(stored) != game.step or len(players) != len(state.players):
        raise VeladaError("game_damaged", id=game.id)
    can_undo, can_redo = done[-1][0] if len(done) > 1 else None, undone[-1][0] if undone else None
    state = replace(state, players=players)
    return Saved(game.id, game.step, state, game.day, can_undo, can_redo, _version(session, game))


@lru_cache(maxsize=8)
def _replay(kind: Kind[Any], steps: tuple[str, ...]) -> Any:
    """Keyed by the facts themselves, so that nothing can make it stale."""
    return kind.replay([fact for facts in steps for fact in kind.decode(facts)])


def _rewind(direction: str, possible: str | None) -> Step:
    if not possible:
        raise VeladaError("nothing_to_undo" if direction == UNDO else "nothing_to_redo")
    return direction, ()


def _step(
    store: Store, kind: Kind[S], game_id: str, seen: int, decide: Callable[[Saved[S]], Step]
) -> Saved[S]:
    with store.write() as session:
        game = find(session, game_id)
        if game.step != seen:
            raise VeladaError("stale")
        stored, players = _stored(session, kind, game)
        before = _assemble(session, kind, game, stored, players)
        stored += _append(session, kind, game, [decide(before)], datetime.now(UTC))
        # From the JSON, so that a step which could not be replayed is never committed.
        saved = _assemble(session, kind, game, stored, players)
        _after_step(session, kind, game, before.state, saved.state)
    if saved.state.result and not before.state.result:
        try:
            backup.automatic(store.folder, "game")
        except VeladaError as error:  # the step is safe on disk, and must not look refused
            logging.getLogger(__name__).warning("No automatic backup: %s", error)
    return saved


def _append(
    session: Session, kind: Kind[S], game: GameRow, steps: Sequence[Step], now: datetime
) -> list[Stored]:
    stored, at = [(move, kind.encode(facts)) for move, facts in steps], now.isoformat(timespec="seconds")
    rows = [(game.id, number, *step, at) for number, step in enumerate(stored, game.step + 1)]
    insert = "INSERT INTO step (game_id, number, move, facts, at) VALUES (?, ?, ?, ?, ?)"
    session.connection().exec_driver_sql(insert, rows)
    game.step += len(steps)
    return stored


def _after_step(session: Session, kind: Kind[S], game: GameRow, before: S | None, state: S) -> None:
    write_results(session, game, kind.results(state) if state.result else None)
    kind.on_step(session, game, before, state)
