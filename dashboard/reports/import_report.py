"""What an import added and skipped, in words, for the command and the page."""

from collections import Counter
from datetime import date, timedelta
from typing import get_args

from dashboard.shell.i18n import t
from db.archive.imports import Report
from db.formats.reported import Reason, Skipped

LISTED = 8


def describe(report: Report, *, done: bool) -> list[str]:
    """A line for what was added, then one for each assumption and each reason for skipping."""
    plays = [found.play for found in report.added]
    if plays:
        games = Counter(play.game.title() for play in plays)
        first, last = min(play.date for play in plays), max(play.date for play in plays)
        days = str(first) if first == last else t("data.span", first=first, last=last)
        lines = [t("data.added" if done else "data.would_add", n=len(plays), games=_tally(games), days=days)]
    else:
        lines = [t("data.added_none" if done else "data.would_add_none")]
    if assumed := sum(found.mode_assumed for found in report.added):
        lines.append(t("data.mode_assumed", n=assumed))
    if unranked := sum((play.game, play.result, play.score) == ("espinas", "won", None) for play in plays):
        lines.append(t("data.no_score", n=unranked))
    if ahead := sum(play.date > date.today() + timedelta(1) for play in plays):
        lines.append(t("data.in_the_future", n=ahead))
    for reason in get_args(Reason):
        if skipped := [each for each in report.skipped if each.reason == reason]:
            lines.append(t(f"data.skipped.{reason}", n=len(skipped), which=_which(skipped, report.source)))
    return lines


def _which(skipped: list[Skipped], source: str) -> str:
    if skipped[0].reason == "other_game":
        return _tally(Counter(each.what for each in skipped))
    return _some([t(f"data.place.{source}", place=each.place, what=each.what) for each in skipped])


def _tally(counts: Counter[str]) -> str:
    return _some([f"{name} × {count}" for name, count in counts.most_common()])


def _some(items: list[str]) -> str:
    shown = ", ".join(items[:LISTED])
    return t("data.and_more", items=shown, n=len(items) - LISTED) if len(items) > LISTED else shown
