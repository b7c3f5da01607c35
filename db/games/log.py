"""The one path for every change to a game: check the step number, ask the rules, append."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Any, Generic
from uuid import uuid4

from sqlalchemy import bindparam
from sqlalchemy.orm.attributes import set_committed_value
from sqlmodel import Session, select

from db.games.game_type import GameType, S
from db.games.results import add_game, keep_out_of_imports, write_results
from db.games.steps import REDO, UNDO, Stored, replayed, standing, undone_draws, versions
from db.sqlite import autobackup, backup, checksums, recordings
from db.sqlite.connection import driver, write_plainly
from db.sqlite.store import Store
from db.sqlite.tables import GameRow
from engine.errors import VeladaError

OPEN = "open"
_BY_ID = select(GameRow).where(GameRow.id == bindparam("id"))  # built once, since every tap waits for it

Move = Callable[[S], Sequence[Any]]
Step = tuple[str, Sequence[Any]]  # a move's id and its facts


@dataclass(frozen=True)
class Saved(Generic[S]):
    id: str
    step: int
    state: S
    day: date
    undo: str | None  # the id of the move that Undo would take back
    redo: str | None
    undo_author: int | None  # the seat whose phone made the move that Undo would take back
    redo_author: int | None
    undone: str  # the facts that Redo would bring back, as JSON
    undone_draws: tuple[Any, ...]  # what chance must bring up again, since Undo never deals afresh
    version: str  # the step, and a digest of all before it: a restored game may reach the same number
    phase_id: str  # the version at which the state's phase id last changed


def start(
    store: Store,
    game_type: GameType[S],
    facts: Sequence[Any],
    *,
    journey_id: str | None = None,
    now: datetime | None = None,
) -> str:
    """Save a game's opening facts and return its id. `now` is the table's own time, with its zone."""
    with store.write() as session:
        return record(session, game_type, [(OPEN, facts)], journey_id=journey_id, now=now)


def record(
    session: Session,
    game_type: GameType[S],
    steps: Sequence[Step],
    *,
    journey_id: str | None = None,
    now: datetime | None = None,
    origin: str = "played",
    game_id: str | None = None,
) -> str:
    """Add a game with all the steps it has so far."""
    now = now or datetime.now().astimezone()
    state = game_type.replay(fact for _, facts in steps for fact in facts)
    game = GameRow(
        id=game_id or str(uuid4()),
        kind=game_type.name,
        origin=origin,
        day=now.date(),
        began_at=now.isoformat(timespec="seconds"),
        journey_id=journey_id,
    )
    add_game(session, game, state.players)
    _append(session, game_type, game, steps, now)
    _after_step(session, game_type, game, None, state)
    return game.id


def load(store: Store, game_type: GameType[S], game_id: str) -> Saved[S]:
    with store.read() as session:
        return read(session, game_type, find(session, game_id))


def play(store: Store, game_type: GameType[S], game_id: str, seen: int, move: Move[S]) -> Saved[S]:
    """Make a move. `seen` is the step that its caller last saw."""
    return _scripted(store, game_type, game_id, lambda saved: played(game_type, _still_at(saved, seen), move))


def undo(store: Store, game_type: GameType[S], game_id: str, seen: int) -> Saved[S]:
    return _scripted(store, game_type, game_id, lambda saved: rewound(_still_at(saved, seen), UNDO))


def redo(store: Store, game_type: GameType[S], game_id: str, seen: int) -> Saved[S]:
    return _scripted(store, game_type, game_id, lambda saved: rewound(_still_at(saved, seen), REDO))


def _scripted(
    store: Store, game_type: GameType[S], game_id: str, decide: Callable[[Saved[S]], Step]
) -> Saved[S]:
    """A script has no thread that backs up for it, so it backs up a game's ending and its story itself."""
    saved = take(store, game_type, game_id, decide)
    if saved.state.result:
        autobackup.catch_up(store.folder)
    return saved


def played(game_type: GameType[S], saved: Saved[S], move: Move[S]) -> Step:
    return game_type.move_id(move), move(saved.state)


def rewound(saved: Saved[S], direction: str) -> Step:
    if not (saved.undo if direction == UNDO else saved.redo):
        raise VeladaError("nothing_to_undo" if direction == UNDO else "nothing_to_redo")
    return direction, ()


def delete(store: Store, game_id: str) -> None:
    backup.automatic(store.folder, "deletion")
    with store.write() as session:
        keep_out_of_imports(session, game_id)
        _erase(session, game_id)
        recordings.delete(store.folder, game_id)  # If that fails the game stays, so it can be tried again.


def erase(store: Store, game_id: str) -> None:
    """For a caller who has made the backup. Unlike a deleted game, an erased one can be imported again."""
    with store.write() as session:
        _erase(session, game_id)


def _erase(session: Session, game_id: str) -> None:
    game = find(session, game_id)
    write_results(session, game, None)
    session.delete(game)


def version(session: Session, game_id: str) -> str:
    """As in `Saved`, without a replay."""
    return versions(_steps(session, game_id))[-1]


def find(session: Session, game_id: str) -> GameRow:
    game = session.exec(_BY_ID, params={"id": game_id}).first()
    if game is None:
        raise VeladaError("no_such_game")
    return game


def read(session: Session, game_type: GameType[S], game: GameRow) -> Saved[S]:
    return _assemble(game_type, game, *_stored(session, game_type, game))


def _stored(session: Session, game_type: GameType[S], game: GameRow) -> tuple[list[Stored], tuple[str, ...]]:
    """The steps and the players' names. In plain SQL, since every tap waits for it."""
    if game.kind != game_type.name or game.origin == "imported":
        raise VeladaError("no_such_game")
    connection = driver(session.connection())
    if not checksums.is_whole(connection, game.id, ("game", "seat", "step")):
        raise VeladaError("game_damaged", id=game.id)
    names = connection.execute("SELECT name FROM seat WHERE game_id = ? ORDER BY seat", (game.id,))
    return _steps(session, game.id), tuple(name for (name,) in names)


def _steps(session: Session, game_id: str) -> list[Stored]:
    rows = "SELECT move, facts, author FROM step WHERE game_id = ? ORDER BY number"
    return driver(session.connection()).execute(rows, (game_id,)).fetchall()


def _assemble(
    game_type: GameType[S], game: GameRow, stored: list[Stored], players: tuple[str, ...]
) -> Saved[S]:
    try:
        done, undone = standing(stored)
        state, opener = replayed(game_type, tuple(stored[at][1] for at in done))
        draws = undone_draws(game_type, stored, done)
    except (ValueError, LookupError, TypeError, AssertionError) as error:
        raise VeladaError("game_damaged", id=game.id) from error
    if len(stored) != game.step or len(players) != len(state.players):
        raise VeladaError("game_damaged", id=game.id)
    after = versions(stored)
    return Saved(
        game.id,
        game.step,
        replace(state, players=players),
        game.day,
        undo=stored[done[-1]][0] if len(done) > 1 else None,
        redo=stored[undone[-1]][0] if undone else None,
        undo_author=stored[done[-1]][2] if len(done) > 1 else None,
        redo_author=stored[undone[-1]][2] if undone else None,
        undone=stored[undone[-1]][1] if undone else "[]",
        undone_draws=draws,
        version=after[-1],
        phase_id=after[done[opener] + 1],
    )


def _still_at(saved: Saved[S], seen: int) -> Saved[S]:
    if saved.step != seen:
        raise VeladaError("stale")
    return saved


def take(
    store: Store,
    game_type: GameType[S],
    game_id: str,
    decide: Callable[[Saved[S]], Step],
    author: int | None = None,
) -> Saved[S]:
    """Append the step that `decide` makes of the game as it stands. Nobody else writes meanwhile.

    `author` is the seat whose phone asked for it, or None for a shared screen or a script.
    """
    with store.write() as session:
        return advance(session, game_type, game_id, decide, author)[1]


def advance(
    session: Session,
    game_type: GameType[S],
    game_id: str,
    decide: Callable[[Saved[S]], Step],
    author: int | None = None,
) -> tuple[Saved[S], Saved[S]]:
    """As `take`, within a transaction that does more. Returns the game before and after."""
    game = find(session, game_id)
    stored, players = _stored(session, game_type, game)
    before = _assemble(game_type, game, stored, players)
    stored += _append(session, game_type, game, [decide(before)], datetime.now(UTC), author)
    # From the JSON, so that a step which could not be replayed is never committed.
    saved = _assemble(game_type, game, stored, players)
    _after_step(session, game_type, game, before.state, saved.state)
    return before, saved


def _append(
    session: Session,
    game_type: GameType[S],
    game: GameRow,
    steps: Sequence[Step],
    now: datetime,
    author: int | None = None,
) -> list[Stored]:
    stored = [(move, game_type.encode(facts), author) for move, facts in steps]
    at = now.isoformat(timespec="seconds")
    rows = [(game.id, number, *step, at) for number, step in enumerate(stored, game.step + 1)]
    insert = "INSERT INTO step (game_id, number, move, facts, author, at) VALUES (?, ?, ?, ?, ?, ?)"
    connection = session.connection()
    write_plainly(connection, insert, rows)
    # Past the ORM, whose flush costs as much as the rest of a tap.
    set_committed_value(game, "step", game.step + len(steps))
    write_plainly(connection, "UPDATE game SET step = ? WHERE id = ?", [(game.step, game.id)])
    return stored


def _after_step(session: Session, game_type: GameType[S], game: GameRow, before: S | None, state: S) -> None:
    write_results(session, game, game_type.results(state) if state.result else None)
    game_type.on_step(session, game, before, state)
