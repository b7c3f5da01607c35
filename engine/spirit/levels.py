"""Drawing from Between-Worlds: the moves that follow a win in a Journey."""

from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.facts import Fact, LevelDrawn, LevelPutBack
from engine.spirit.state import Game
from engine.text import STORY, TITLE, clean


def record_level(
    game: Game, chapter: str = "", ghosts: int = 0, experience: str = "", helpers: int = 0
) -> list[Fact]:
    """Say what was drawn from the box, or correct it. Cards stay drawn when the win is corrected away."""
    if game.cards or not (game.journey and game.revelation):
        raise VeladaError("not_now")
    if not (game.revelation.won or game.level_drawn):
        raise VeladaError("journey_no_level_owed")
    return [tidy(chapter, ghosts, experience, helpers)]


def draw_level(game: Game) -> list[Fact]:
    """Open the next level of the built-in Journey. Which that is, only the Journey knows."""
    if not (game.cards and game.journey and game.result == "won") or game.level_drawn:
        raise VeladaError("not_now")
    return [LevelDrawn()]


def put_back_level(game: Game) -> list[Fact]:
    if not game.level_drawn:
        raise VeladaError("not_now")
    return [LevelPutBack()]


def tidy(chapter: str, ghosts: int, experience: str, helpers: int) -> LevelDrawn:
    counting.check_cards(ghosts, helpers)
    return LevelDrawn(clean(chapter, STORY), ghosts, clean(experience, TITLE), helpers)
