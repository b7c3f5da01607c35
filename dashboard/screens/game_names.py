"""The options of a question that asks which game."""

from dashboard.shell.i18n import t
from db.games.registry import GAME_TYPES


def game_names() -> dict[str, str]:
    return {name: t(f"page.{name}") for name in GAME_TYPES}
