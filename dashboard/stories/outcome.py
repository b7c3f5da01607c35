"""What a game is called and how it went, worded once for its story and for the history."""

from datetime import date

from dashboard.shell.i18n import long_date, t
from dashboard.stories.tale import dotted


def title(kind: str, given: str, day: date) -> str:
    return given or t(f"tale.untitled.{kind}", day=long_date(day))


def board_name(mode: str, starter: bool) -> str:
    name = t(f"mode.{mode}") if mode else ""
    return t("tale.starter", mode=name) if starter else name


def kicker(kind: str, setting: str, given_title: str, day: date) -> str:
    """The line above a title. A default title already holds the date."""
    return dotted(t(f"page.{kind}"), setting, long_date(day) if given_title else "")


def result(outcome: str, score: int | None = None) -> str:
    return t("tale.won_with", n=score) if outcome == "won" and score is not None else t(f"result.{outcome}")


def toll(resolved: int | None, thorns: int | None, dead: int | None) -> str:
    counts = {"resolved": resolved, "thorns": thorns, "dead": dead}
    return dotted(*(t(f"tale.count.{name}", n=n) for name, n in counts.items() if n is not None))


def conditions(right_card: bool | None, listening: int | None, level: int | None) -> str:
    """The two things that a séance needs, as far as they were written down."""
    card = "" if right_card is None else t("tale.right_card" if right_card else "tale.wrong_card")
    known = listening is not None and level is not None
    return dotted(card, t("tale.listening", listening=listening, level=level) if known else "")
