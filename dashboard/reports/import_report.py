"""What an import added, changed and skipped, in words, for the command and the page."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import get_args

from dashboard.reports import file_notes
from dashboard.reports.file_notes import some
from dashboard.shell.i18n import explain, t
from db.archive import likeness
from db.archive.imports import Pair, Report
from db.formats.games import has
from db.formats.record import Play
from db.formats.reported import Reading, Reason, Remark, Skipped
from engine.text import name_key


def describe(report: Report, reading: Reading, *, done: bool) -> list[str]:
    """A line for what was added, then one for each assumption and each reason for skipping."""
    lines = [_headline(report, done)]
    if report.updated:
        which = some([_compared(pair, reading.source) for pair in report.updated], "; ")
        lines.append(t("data.updated" if done else "data.would_update", n=len(report.updated), which=which))
    lines += _assumptions(report)
    lines += file_notes.describe(reading.notes, texts(reading))
    pairs = {pair.found.place: pair for pair in report.pairs}
    for reason in get_args(Reason):
        if skipped := [each for each in report.skipped if each.reason == reason]:
            lines.append(
                t(f"data.skipped.{reason}", n=len(skipped), which=_which(skipped, reading.source, pairs))
            )
    return lines


def texts(reading: Reading) -> Iterator[str]:
    return (text for found in reading.found for text in (*found.play.players, found.play.notes))


def differences(pair: Pair) -> list[tuple[str, str, str]]:
    """Each thing that the file says otherwise: its name, what is here, and what the file has."""
    game, record = pair.game, pair.found.play
    ours, theirs = likeness.said(game), likeness.said(record)
    if "mode_assumed" in pair.found.remarks:
        del theirs["mode"]
    names = [name for name in theirs if ours.get(name) != theirs[name]]
    if set(map(name_key, game.players)) != set(map(name_key, record.players)):
        names.insert(0, "players")
    return [(t(f"data.field.{name}"), _value(game, name), _value(record, name)) for name in names]


def _value(play: Play, name: str) -> str:
    value = getattr(play, name)
    if value in (None, ""):
        return "—"
    if isinstance(value, bool):
        return t("common.yes" if value else "common.no")
    if name in ("result", "mode"):
        return t(f"{name}.{value}")
    if name == "fate":
        return t(f"data.fate.{value}")
    text = ", ".join(value) if name == "players" else " ".join(str(value).split())
    return text if len(text) <= 100 else f"{text[:100]}…"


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
    if unranked := sum(
        has(play.game, "score") and (play.result, play.score) == ("won", None) for play in plays
    ):
        lines.append(t("data.no_score", n=unranked))
    if ahead := sum(play.date > date.today() + timedelta(1) for play in plays):
        lines.append(t("data.in_the_future", n=ahead))
    if report.renamed:
        lines.append(t("data.renamed", which=some([f"{old} → {new}" for old, new in report.renamed.items()])))
    return lines


def _which(skipped: list[Skipped], source: str, pairs: dict[str, Pair]) -> str:
    if skipped[0].reason == "other_game":
        return _tally(Counter(each.what for each in skipped))
    if skipped[0].reason in ("changed", "lookalike", "doubtful") and any(
        each.place in pairs for each in skipped
    ):
        return some(
            [
                _compared(pairs[each.place], source)
                if each.place in pairs
                else _place(source, each.place, each.what)
                for each in skipped
            ],
            "; ",
        )
    return some(
        [
            _place(source, each.place, explain(each.cause).rstrip(".") if each.cause else each.what)
            for each in skipped
        ]
    )


def _compared(pair: Pair, source: str) -> str:
    changes = [t("data.change", name=name, old=old, new=new) for name, old, new in differences(pair)]
    return _place(
        source, pair.found.place, ", ".join([f"{pair.game.game.title()} {pair.game.date}", *changes])
    )


def _place(source: str, place: str, what: str) -> str:
    return t("data.place.sheet" if source == "sheet" else "data.place.export", place=place, what=what)


def _tally(counts: Counter[str]) -> str:
    return some([f"{name} × {count}" for name, count in counts.most_common()])
