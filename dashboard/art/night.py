"""The scenery and the faces of static/night/, for a story that must hold its own pictures."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "static" / "night"


@cache
def drawing(name: str) -> str:
    return (FOLDER / f"{name}.svg").read_text(encoding="utf-8").strip()


def portrait(face: str, alive: bool) -> str:
    """A Character who has no face is a candle, as on the play screen."""
    if face:
        return drawing(f"faces/{face}{'' if alive else '-dead'}")
    candle = drawing("candle") + drawing("flame" if alive else "smoke")
    ground = '<path fill="#17120f" d="M0 0h120v150H0z"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 150">{ground}{candle}</svg>'
