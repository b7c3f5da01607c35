"""One ended game, as `velada plays` prints it."""

import datetime
from dataclasses import dataclass
from typing import Literal

COUNTS = ("score", "resolved", "thorns", "dead", "fulfilled", "forgotten", "bonus", "listening", "level")


@dataclass(frozen=True)
class Play:
    """A value that does not apply, or that nobody wrote down, is None or empty."""

    id: str
    date: datetime.date  # the local day on which the game began
    game: str
    players: tuple[str, ...]  # in seat order
    result: Literal["won", "lost", "abandoned"]
    # Espinas
    mode: str = ""
    score: int | None = None
    resolved: int | None = None
    thorns: int | None = None
    dead: int | None = None
    # Spirit
    journey: str = ""  # its name
    fulfilled: int | None = None
    forgotten: int | None = None
    bonus: int | None = None
    listening: int | None = None
    level: int | None = None
    right_card: bool | None = None
    fate: str = ""
    # Both
    notes: str = ""
    starter: bool = False  # dealt from a starter deck, so ranked apart
