"""Advice on telling the story. It follows the clock, and never the cards."""

from dashboard.shell.i18n import t
from engine.espinas.view import View

TIPS = ("room", "voice", "why", "evil", "worse", "hook", "thorn", "epilogue")
NUDGES_AT_ONCE = 3


def tip(view: View) -> str:
    """The one that helps the narrator now."""
    if view.colour == "black":
        return "hook" if view.told + 1 == len(view.marks) else "worse"
    return "voice" if not view.told else "why" if view.told < 3 else "evil"


def nudges(view: View) -> list[str]:
    questions = t("night.nudge.questions").splitlines()
    return [questions[(view.told * NUDGES_AT_ONCE + at) % len(questions)] for at in range(NUDGES_AT_ONCE)]
