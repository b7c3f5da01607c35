"""Rates as bars. Each shows its count, since two of two is not forty of forty."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from dashboard.charts import style
from dashboard.shell.i18n import t
from db.archive.stats import Rate

MOST_BARS = 12
MOST_IN_A_GRID = 6
ROW = 52  # pixels
LONG_LABEL = 24  # characters, from which a name would run into its count on a phone


def counted(rate: Rate) -> str:
    return t("stats.rate", percent=rate.percent, hits=rate.hits, of=rate.of)


def league(rates: Sequence[Rate]) -> list[Rate]:
    """Those with the most to go on, the highest rate first."""
    known = sorted(rates, key=lambda rate: (-rate.of, rate.label))[:MOST_BARS]
    return sorted(known, key=lambda rate: -rate.hits / rate.of)


def bars(rates: Sequence[Rate], colour: str) -> go.Figure:
    """Names and counts stand above each bar, where a phone has room for both."""
    figure = style.figure(height=ROW * len(rates) + 10)
    rows = list(range(len(rates)))  # not the labels: Plotly would read "1984" or "01:00" as data
    bar = {"y": rows, "orientation": "h", "width": 0.24, "hoverinfo": "skip"}
    figure.add_bar(x=[100 * rate.hits / rate.of for rate in rates], marker_color=colour, **bar)
    figure.add_bar(x=[100 - 100 * rate.hits / rate.of for rate in rates], marker_color=style.GRID, **bar)
    return figure.update_layout(
        annotations=[caption for row, rate in enumerate(rates) for caption in _captions(row, rate)],
        barmode="stack",
        showlegend=False,
        margin={"l": 2, "r": 2, "t": 5, "b": 5},
        xaxis={"range": [0, 100], "visible": False},
        yaxis={"range": [len(rates) - 0.75, -0.75], "visible": False},
    )


def grid(names: Sequence[str], found: Mapping[tuple[str, str], Rate]) -> go.Figure:
    """A row for each who recalls, and a column for each who told."""
    cells = [[found.get((recaller, narrator)) for narrator in names] for recaller in names]
    figure = style.figure(t("stats.told_by"), t("stats.recalled_by"), ROW * len(names) + 110)
    figure.add_heatmap(
        z=[[rate and rate.percent for rate in row] for row in cells],
        text=[[f"{rate.hits}/{rate.of}" if rate else "" for rate in row] for row in cells],
        texttemplate="%{text}",
        textfont={"color": style.BONE},
        colorscale=[style.GRID, "#7a4d1b"],
        zmin=0,
        zmax=100,
        xgap=3,
        ygap=3,
        showscale=False,
        hoverinfo="skip",
    )
    short = [style.plain(name if len(name) <= 12 else f"{name[:11]}…") for name in names]
    axis = {"tickvals": list(range(len(names))), "ticktext": short, "showgrid": False, "zeroline": False}
    return figure.update_xaxes(**axis).update_yaxes(autorange="reversed", **axis)


def nothing() -> go.Figure:
    note = {"text": t("stats.nothing"), "showarrow": False, "font": {"color": style.ASH}}
    return style.figure(height=120).update_layout(
        annotations=[note], xaxis_visible=False, yaxis_visible=False
    )


def _captions(row: int, rate: Rate) -> tuple[dict[str, Any], ...]:
    above = {"y": row, "showarrow": False, "yanchor": "bottom", "yshift": 7, "borderpad": 0}
    name = {"color": style.BONE, "size": 15 if len(rate.label) < LONG_LABEL else 12}
    return (
        {"x": 0, "xanchor": "left", "text": style.plain(rate.label), "font": name, **above},
        {"x": 100, "xanchor": "right", "text": counted(rate), "font": {"color": style.ASH}, **above},
    )
