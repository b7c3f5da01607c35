"""What the Triangle did. A Trace is stored inside facts, under these names for ever: only add to them."""

from dataclasses import dataclass

from engine.spirit import board
from engine.spirit.board import Point

Waypoint = tuple[int, int, int]  # milliseconds from the start, then x and y


@dataclass(frozen=True)
class Stop:
    mark: str  # a key of `board.MARKS`
    at: int = 0  # milliseconds from the start
    held: int = 0  # milliseconds


@dataclass(frozen=True)
class Trace:
    stops: tuple[Stop, ...] = ()
    path: tuple[Waypoint, ...] = ()  # thinned: between two points it went straight, at an even pace

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(stop.mark for stop in self.stops)

    @property
    def spelt(self) -> str:
        """The letters stopped on. Nobody is shown them before the verdict."""
        return "".join(mark for mark in self.marks if mark in board.LETTERS)

    @property
    def points(self) -> list[Point]:
        return [(x, y) for _, x, y in self.path]

    @property
    def place(self) -> int:
        """Which of the six Ghosts is nearest to where it ended."""
        return board.nearest_place(self.points[-1] if self.path else board.MARKS[board.CENTRE])
