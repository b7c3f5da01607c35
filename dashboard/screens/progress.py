"""How far an unfinished game has come, for the pages that offer to resume it."""

from dashboard.shell import ui
from dashboard.stories.registry import STORY_TYPES
from db.games import log
from db.games.lobby import Heading
from db.games.registry import GAME_TYPES
from engine.errors import VeladaError


def progress(game: Heading) -> str:
    """Empty for a damaged game: its own page says what is wrong, and offers the backups."""
    try:
        return STORY_TYPES[game.kind].progress(log.load(ui.store(), GAME_TYPES[game.kind], game.id).state)
    except VeladaError:
        return ""
