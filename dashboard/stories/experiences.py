"""What a Mystic Experience is called."""

from dashboard.shell.i18n import t
from engine.spirit.experiences import KINDS


def experience_title(name: str, dealt: object) -> str:
    """Velada's own have a title in each language. One from the box goes by what the table typed."""
    return t(f"experience.{name}.title") if dealt and name in KINDS else name
