"""Reading a log of steps: which still stand, what they come to, and a name for each point in it."""

from collections import deque
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from db.games.game_type import GameType

UNDO, REDO = "undo", "redo"

Stored = tuple[str, str, int | None]  # a move's id, its facts as JSON, and its author

# Keyed by the facts themselves, so that nothing can make it stale.
_recent: deque[tuple[str, tuple[str, ...], Any, int]] = deque(maxlen=8)


def standing(stored: Sequence[Stored]) -> tuple[list[int], list[int]]:
    """The places of the steps that stand, and of those that Redo could bring back."""
    done: list[int] = []
    undone: list[int] = []
    for at, (move, _, _) in enumerate(stored):
        if move == UNDO:
            undone.append(done.pop())
        elif move == REDO:
            done.append(undone.pop())
        else:
            done.append(at)
            undone.clear()
    return done, undone


def undone_draws(game_type: GameType[Any], stored: Sequence[Stored], done: Sequence[int]) -> tuple[Any, ...]:
    """The facts of each draw that was undone and has not come up again, even if Redo has lost it."""
    kept = {stored[at][1] for at in done}
    lost = (facts for move, facts, *_ in stored if facts not in kept and game_type.draws(move))
    return tuple(fact for facts in dict.fromkeys(lost) for fact in game_type.decode(facts))


def versions(stored: Sequence[Stored]) -> list[str]:
    """The log's name before its first step, and after each."""
    names, digest = [""], 0
    for number, (move, facts, _) in enumerate(stored, 1):
        digest = crc32(f"{move}{facts}".encode(), digest)
        names.append(f"{number}-{digest:x}")
    return names


def replayed(game_type: GameType[Any], steps: tuple[str, ...]) -> tuple[Any, int]:
    """The state, and which of the steps began its present phase. A tap replays only what is new."""
    begun = (
        entry for entry in tuple(_recent) if entry[0] == game_type.name and entry[1] == steps[: len(entry[1])]
    )
    if found := max(begun, key=lambda entry: len(entry[1]), default=None):
        _, known, state, opener = found
    else:
        known, state, opener = steps[:1], game_type.replay(game_type.decode(steps[0])), 0
    for at in range(len(known), len(steps)):
        before, state = state.phase_id, game_type.after(state, game_type.decode(steps[at]))
        opener = opener if state.phase_id == before else at
    if not found or known != steps:
        _recent.append((game_type.name, steps, state, opener))
    return state, opener
