"""Where a game belongs and how it went, worded once for its story and for the history."""

from dashboard.shell.i18n import t
from dashboard.stories.tale import dotted


def board_name(mode: str, starter: bool) -> str:
    name = t(f"mode.{mode}") if mode else ""
    return t("tale.starter", mode=name) if starter else name


def result(outcome: str, score: int | None = None) -> str:
    return (
        t("tale.won_with", n=score)
        if outcome == "won" and score is not None
        else t(f"tale.reckoning.{outcome}")
    )


def toll(resolved: int | None, thorns: int | None, dead: int | None) -> str:
    counts = {"resolved": resolved, "thorns": thorns, "dead": dead}
    return dotted(*(t(f"tale.count.{name}", n=n) for name, n in counts.items() if n is not None))


def conditions(right_card: bool | None, listening: int | None, level: int | None) -> str:
    """The two things that a séance needs, as far as they were written down."""
    card = "" if right_card is None else t("tale.right_card" if right_card else "tale.wrong_card")
    known = listening is not None and level is not None
    return dotted(card, t("tale.listening", listening=listening, level=level) if known else "")
