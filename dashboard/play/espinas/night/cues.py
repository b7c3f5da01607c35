"""Where the story stands. Read from what every screen sees, so no picture or sound tells a secret."""

from dataclasses import dataclass
from typing import Literal

from engine.espinas.setup import BLACK_SCENES
from engine.espinas.view import View


@dataclass(frozen=True)
class Cue:
    kind: Literal["opening", "black", "years", "thorn", "death", "dawn", "lost"]
    seats: tuple[int, ...] = ()  # whose faces it shows
    time: str = ""

    @property
    def names(self) -> str:
        """A screen plays it when one of these is new. So a revival does not replay another's death."""
        return " ".join(f"{self.kind}-{self.time}-{seat}" for seat in self.seats or ("",))


def cue(view: View) -> Cue | None:
    if view.face_up:
        return _ending(view)
    if view.stage == "exploration":
        return Cue("opening") if not view.told else Cue("black") if _black_scene(view) == 1 else None
    time = view.outcome.time if view.outcome else view.now
    if view.thorn and not set(view.thorn.killed) & set(view.fallen):
        return Cue("thorn", time=time)
    if view.fallen:
        return Cue("death", view.fallen, time)
    return Cue("years") if len(view.undrawn) == len(view.marks) else None


def darkness(view: View) -> int:
    """How far the room tone has sunk: 0 with the grey cards, and a step with each black Scene."""
    return max(0, _black_scene(view)) if view.stage == "exploration" else BLACK_SCENES - 1


def _black_scene(view: View) -> int:
    return view.told + 1 - (len(view.marks) - BLACK_SCENES)


def _ending(view: View) -> Cue | None:
    assert view.face_up
    if view.face_up.result == "won":
        return Cue("dawn", view.face_up.living)
    dead = tuple(number for number, seat in enumerate(view.seats) if seat.dead)
    return Cue("lost", dead) if view.face_up.result == "lost" else None
