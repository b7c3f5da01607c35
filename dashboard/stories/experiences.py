"""What a Mystic Experience is called, and what it did."""

from dashboard.shell.i18n import t
from engine.spirit.experiences import KINDS
from engine.spirit.state import Game


def experience_title(name: str, dealt: object) -> str:
    """Velada's own have a title in each language. One from the box goes by what the table typed."""
    return t(f"experience.{name}.title") if dealt and name in KINDS else name


def experience_told(game: Game, exchange: int) -> str:
    """What it did to that Exchange of an ended game, if anything."""
    if not game.cards or exchange >= len(game.past):
        return ""
    if game.cards.rumour and game.cards.rumour_at == exchange:
        return t("experience.rumour.told", n=exchange + 1, ghost=game.cards.rumour.title)
    # A table that only counts leaves no decisions, unless they all agree.
    silenced = game.experience == "bell" and len(set(game.past[exchange].decisions.values())) != 1
    return t("experience.bell.told", n=exchange + 1) if silenced else ""
