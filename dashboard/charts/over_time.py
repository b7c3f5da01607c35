"""Game after game: the scores and the Scenes recalled of Espinas, and the Listening margins of Spirit."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from itertools import accumulate, groupby
from statistics import fmean
from typing import Any

import plotly.graph_objects as go
from babel.dates import format_date

from dashboard.charts import style
from dashboard.shell.i18n import language, long_date, t
from db.archive.stats import Point, Series

FORM = 5  # games in the running average
TICKS = 3

Dated = tuple[datetime, Point]


def scores(series: Series) -> go.Figure:
    dated = _dated(series.points)
    figure = _figure(dated)
    wins = [(when, point) for when, point in dated if point.value is not None]
    losses = [(when, point) for when, point in dated if point.value is None]
    values = [point.value for _, point in dated if point.value is not None]
    days = [when for when, _ in wins]
    if wins:
        records = list(accumulate(values, max, initial=series.earlier_best))[-len(values) :]
        figure.add_scatter(
            x=[*days, figure.layout.xaxis.range[1]],
            y=[*records, records[-1]],
            line={"color": style.SKY, "shape": "hv", "dash": "dot", "width": 2},
            **_line(t("stats.record")),
        )
    _average(figure, wins)
    # A loss has no score, so it gets a row of its own below every score.
    bottom, top = min([0, *values]) // 20 * 20, max([40, *values, series.earlier_best or 0])
    ticks, lost = list(range(bottom, top + 20, 20)), bottom - 15
    _marks(figure, wins, values, won=True)
    _marks(figure, losses, [lost] * len(losses), won=False)
    return figure.update_yaxes(
        tickvals=[lost, *ticks] if losses else ticks,
        ticktext=[t("result.lost"), *map(str, ticks)] if losses else None,
        range=[(lost if losses else bottom) - 6, ticks[-1] + 6],
    )


def scenes_recalled(series: Series, most: int) -> go.Figure:
    """`most` is how many Scenes a game has."""
    dated = _dated(series.points)
    figure = _figure(dated)
    _average(figure, dated)
    _wins_and_losses(figure, dated)
    return figure.update_yaxes(range=[-0.5, most + 0.5], dtick=1 if most < 10 else 2, zeroline=False)


def margins(series: Series) -> go.Figure:
    dated = _dated(series.points)
    figure = _figure(dated)
    _wins_and_losses(figure, dated)
    reach = max(abs(point.value or 0) for point in series.points) + 1
    return figure.update_yaxes(range=[-reach, reach], dtick=max(1, reach // 3))


def _dated(points: Sequence[Point]) -> list[Dated]:
    """The games of one day are spread over it, in order, so that none hides another."""
    dated = []
    for day, same_day in groupby(points, key=lambda point: point.day):
        games, midnight = list(same_day), datetime.combine(day, time())
        dated += [(midnight + timedelta(days=n / (len(games) + 1)), game) for n, game in enumerate(games, 1)]
    return dated


def _figure(dated: Sequence[Dated]) -> go.Figure:
    first, last = (datetime.combine(point.day, time(12)) for _, point in (dated[0], dated[-1]))
    span = (last - first).days
    # Our own ticks: Plotly's are in English, and fall to milliseconds round a single game.
    ticks = sorted({first + timedelta(days=round(span * (2 * n + 1) / (2 * TICKS))) for n in range(TICKS)})
    margin = timedelta(days=max(0.5, span * 0.03))
    return (
        style.figure()
        .update_layout(showlegend=True)
        .update_xaxes(
            type="date",
            range=[first - margin, last + margin],
            tickvals=ticks,
            ticktext=[f"{format_date(tick, 'd MMM', language())}<br>{tick.year}" for tick in ticks],
        )
    )


def _line(name: str) -> dict[str, Any]:
    return {"name": name, "mode": "lines", "hoverinfo": "skip"}


def _average(figure: go.Figure, games: Sequence[Dated]) -> None:
    if len(games) > FORM:
        values = [point.value or 0 for _, point in games]
        figure.add_scatter(
            x=[when for when, _ in games[FORM - 1 :]],
            y=[fmean(values[end - FORM : end]) for end in range(FORM, len(values) + 1)],
            line={"color": style.ASH, "width": 1.5},
            **_line(t("stats.form", n=FORM)),
        )


def _wins_and_losses(figure: go.Figure, dated: Sequence[Dated]) -> None:
    for won in (True, False):
        games = [(when, point) for when, point in dated if point.won == won]
        _marks(figure, games, [point.value or 0 for _, point in games], won)


def _marks(figure: go.Figure, games: Sequence[Dated], heights: Sequence[int], won: bool) -> None:
    if not games:
        return
    figure.add_scatter(
        x=[when for when, _ in games],
        y=list(heights),
        name=t("result.won" if won else "result.lost"),
        mode="markers",
        marker={
            "color": style.AMBER if won else style.VERMILION,
            "symbol": "circle" if won else "x",
            "size": 10,
        },
        hovertext=[_hover(point) for _, point in games],
        hoverinfo="text",
    )


def _hover(point: Point) -> str:
    value = t("result.lost") if point.value is None else str(point.value)
    return "<br>".join(filter(None, (f"<b>{value}</b>", style.plain(point.title), long_date(point.day))))
