"""What an import added, changed and skipped, in words, for the command and the page."""

from collections import Counter
from datetime import date, timedelta
from typing import get_args

from dashboard.reports import file_notes
from dashboard.reports.file_notes import changes, some
from dashboard.shell.i18n import explain, t
from db.archive.imports import Report
from db.formats.games import has
from db.formats.reported import Reading, Reason, Remark, Skipped


def describe(report: Report, reading: Reading, *, done: bool) -> list[str]:
    """A line for what was added, then one for each assumption and each reason for skipping."""
    lines = [_headline(report, done)]
    if report.updated:
        items = ((each.place, ", ".join(changes(each.game, each.stated))) for each in report.updated)
        which = some([_place(reading, *each) for each in items], "; ")
        lines.append(t("data.updated" if done else "data.would_update", n=len(report.updated), which=which))
    lines += _assumptions(report) + file_notes.describe(reading.notes)
    for reason in get_args(Reason):
        if skipped := [each for each in report.skipped if each.reason == reason]:
            lines.append(t(f"data.skipped.{reason}", n=len(skipped), which=_which(reading, skipped)))
    return lines


def _headline(report: Report, done: bool) -> str:
    plays = [found.play for found in report.added]
    if not plays:
        return t("data.added_none" if done else "data.would_add_none")
    games = Counter(play.game.title() for play in plays)
    first, last = min(play.date for play in plays), max(play.date for play in plays)
    days = str(first) if first == last else t("data.span", first=first, last=last)
    return t("data.added" if done else "data.would_add", n=len(plays), games=_tally(games), days=days)


def _assumptions(report: Report) -> list[str]:
    lines, plays = [], [found.play for found in report.added]
    for remark in get_args(Remark):
        if days := [str(found.play.date) for found in report.added if remark in found.remarks]:
            lines.append(t(f"data.remark.{remark}", n=len(days), which=some(days)))
    if unranked := sum(has(it.game, "score") and it.result == "won" and it.score is None for it in plays):
        lines.append(t("data.no_score", n=unranked))
    if ahead := sum(play.date > date.today() + timedelta(1) for play in plays):
        lines.append(t("data.in_the_future", n=ahead))
    if report.renamed:
        lines.append(t("data.renamed", which=some([f"{old} → {new}" for old, new in report.renamed.items()])))
    return lines


def _which(reading: Reading, skipped: list[Skipped]) -> str:
    if skipped[0].reason == "other_game":
        return _tally(Counter(each.what for each in skipped))
    whats = ((each.place, explain(each.cause).rstrip(".") if each.cause else each.what) for each in skipped)
    return some([_place(reading, *each) for each in whats])


def _place(reading: Reading, place: str, what: str) -> str:
    return t("data.place.sheet" if reading.source == "sheet" else "data.place.export", place=place, what=what)


def _tally(counts: Counter[str]) -> str:
    return some([f"{name} × {count}" for name, count in counts.most_common()])
