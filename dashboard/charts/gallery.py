"""The archive's charts by name, each with its answer in words. The pages and the notebook API share them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import plotly.graph_objects as go
from babel.numbers import format_decimal

from dashboard.charts import over_time, rates, style
from dashboard.shell.i18n import language, t
from db.archive import stats
from db.archive.stats import Rate, Scope, Series
from db.sqlite.store import Store
from engine.espinas.setup import TIMES
from engine.text import fold


@dataclass(frozen=True)
class Chart:
    figure: go.Figure
    note: str = ""


def chart(store: Store, name: str, scope: Scope) -> Chart | None:
    """None when no game in the scope has anything to say on it."""
    return CHARTS[name](store, scope)


def bar_chart(found: Sequence[Rate], colour: str, league: bool = False) -> Chart | None:
    shown = rates.league(found) if league else found
    return Chart(rates.bars(shown, colour), _regulars(len(shown), len(found))) if shown else None


def _regulars(shown: int, total: int) -> str:
    return t("stats.regulars_only", shown=shown, total=total) if shown < total else ""


def _pairs(store: Store, scope: Scope) -> Chart | None:
    found = stats.recall_by_pair(store, scope)
    busiest = Counter[str]()
    for (recaller, narrator), rate in found.items():
        busiest.update({recaller: rate.of} | {narrator: rate.of})
    names = sorted((name for name, _ in busiest.most_common(rates.MOST_IN_A_GRID)), key=fold)
    return Chart(rates.grid(names, found), _regulars(len(names), len(busiest))) if found else None


def _scores(store: Store, scope: Scope) -> Chart | None:
    series = stats.scores(store, scope)
    if not series.points:
        return None
    return Chart(over_time.scores(series), " ".join(filter(None, (_progress(series), _cut(series)))))


def _progress(series: Series) -> str:
    values = [point.value for point in series.points if point.value is not None]
    if not values:
        return t("stats.no_score")
    record = t(
        "stats.best", score=max(values if series.earlier_best is None else [*values, series.earlier_best])
    )
    return f"{record} {_trend(values, 'stats.progress', lambda total, n: str(stats.rounded(total, n)))}"


def _scenes_recalled(store: Store, scope: Scope) -> Chart | None:
    series = stats.scenes_recalled(store, scope)
    if not series.points:
        return None
    values = [point.value or 0 for point in series.points]
    trend = _trend(values, "stats.recall_progress", _to_a_tenth)
    most = max(len(times) for mode, times in TIMES.items() if not scope.board or mode == scope.board.mode)
    figure = over_time.scenes_recalled(series, max(most, *values))
    return Chart(figure, f"{trend} {_cut(series)}".strip())


def _to_a_tenth(total: int, count: int) -> str:
    return format_decimal(stats.rounded(10 * total, count) / 10, locale=language())


def _trend(values: Sequence[int], sentence: str, average: Callable[[int, int], str]) -> str:
    """The latest few games against as many before them."""
    recent = min(over_time.FORM, len(values) // 2)
    if recent < 2:
        return t("stats.too_early")
    now, before = (average(sum(some), recent) for some in (values[-recent:], values[-2 * recent : -recent]))
    return t(sentence, n=recent, now=now, before=before)


def _margins(store: Store, scope: Scope) -> Chart | None:
    series = stats.margins(store, scope)
    return Chart(over_time.margins(series), _cut(series)) if series.points else None


def _cut(series: Series) -> str:
    shown = len(series.points)
    return t("stats.latest_only", shown=shown, total=series.total) if shown < series.total else ""


def _bars(
    count: Callable[[Store, Scope], Sequence[Rate]],
    colour: str,
    label: Callable[[str], str] = str,
    league: bool = False,
) -> Callable[[Store, Scope], Chart | None]:
    def draw(store: Store, scope: Scope) -> Chart | None:
        found = [replace(rate, label=label(rate.label)) for rate in count(store, scope)]
        return bar_chart(found, colour, league)

    return draw


def _worded(label: str) -> str:
    return t(f"stats.label.{label}")


CHARTS: dict[str, Callable[[Store, Scope], Chart | None]] = {
    "scores": _scores,
    "scenes_recalled": _scenes_recalled,
    "forgotten_details": _bars(stats.forgotten_details, style.VERMILION, lambda d: _worded(f"detail_{d}")),
    "recall_by_time": _bars(stats.recall_by_time, style.AMBER),
    "recall_by_player": _bars(stats.recall_by_player, style.AMBER, league=True),
    "recall_by_narrator": _bars(stats.recall_by_narrator, style.AMBER, _worded),
    "recall_by_pair": _pairs,
    "truces": _bars(stats.truces, style.SKY, _worded),
    "deaths": _bars(stats.deaths, style.VERMILION, lambda name: name or _worded("unnamed"), league=True),
    "wins_by_spirit": _bars(stats.wins_by_spirit, style.SKY, league=True),
    "wins_by_player_count": _bars(
        stats.wins_by_player_count, style.SKY, lambda count: t("stats.label.players", n=int(count))
    ),
    "missed_conditions": _bars(stats.missed_conditions, style.VERMILION, _worded),
    "margins": _margins,
}
