"""The charts of one Journey. They hold only what the table has already seen."""

import plotly.graph_objects as go

from dashboard.charts.style import AMBER, ASH, BONE, NIGHT, SKY, VERMILION, figure, plain
from dashboard.shell.i18n import t
from engine.spirit.journey import Journey, Stage, Standing

_FATES = {"beyond": (SKY, "triangle-up"), "stays": (AMBER, "circle"), "limbo": (VERMILION, "x")}
_PLACES = {"beyond": (SKY, ""), "limbo": (VERMILION, "x"), "bonus": (AMBER, "."), "pile": ("#4a3c33", "")}
_TICKS = 12  # at most, on an axis of whole numbers


def path(journey: Journey) -> go.Figure:
    """The level reached after each game, marked with what became of its Ghost."""
    points = _points(journey)
    levels = [standing.level for standing in points.values()]
    chart = _by_game(journey, t("journey.chart.level"), max(levels) - min(levels))
    chart.add_scatter(
        x=list(points), y=levels, mode="lines", line_color=ASH, hoverinfo="skip", showlegend=False
    )
    for fate, (colour, symbol) in _FATES.items():
        stages = [stage for stage in journey.stages if stage.ending.fate == fate]
        chart.add_scatter(
            x=[stage.number for stage in stages],
            y=[stage.standing.level for stage in stages],
            name=t(f"journey.went.{fate}"),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 15, "line": {"color": NIGHT, "width": 1}},
            hovertext=[_named(stage) for stage in stages],
            hoverinfo="text",
        )
    return chart.update_layout(height=270).update_yaxes(range=[levels[0] - 0.5, levels[-1] + 0.99])


def ghosts(journey: Journey) -> go.Figure:
    """Where every Ghost was at the start (game 0) and after each game, up to the next."""
    standings = {int(at): standing for at, standing in _points(journey).items()}
    chart = _by_game(journey, t("journey.chart.ghost_cards"), 0)
    for place, (colour, pattern) in _PLACES.items():
        chart.add_bar(
            x=list(standings),
            y=[max(0, getattr(standing, place)) for standing in standings.values()],
            name=t(f"journey.place.{place}"),
            marker={"color": colour, "pattern": {"shape": pattern, "fillmode": "overlay", "fgcolor": NIGHT}},
            hovertemplate="%{fullData.name}: %{y}<extra></extra>",
        )
    return chart.update_layout(barmode="stack", legend_traceorder="normal").update_yaxes(dtick=None)


def listening(journey: Journey) -> go.Figure:
    """Each game's Listening value against its level, labelled with the margin between them."""
    counted = [
        (stage, stage.ending.listening, stage.ending.level)
        for stage in journey.stages
        if stage.ending.listening is not None and stage.ending.level is not None
    ]
    tops = [max(value, level) for _, value, level in counted]
    games = [stage.number for stage, _, _ in counted]
    chart = _by_game(journey, t("journey.chart.cards"), max(tops, default=0))
    for enough, name, colour in ((True, "enough", SKY), (False, "short", VERMILION)):
        these = [each for each in counted if (each[1] >= each[2]) == enough]
        chart.add_bar(
            x=[stage.number for stage, _, _ in these],
            y=[value for _, value, _ in these],
            name=t(f"journey.chart.{name}"),
            marker_color=colour,
            opacity=0.7,
            width=0.6,
            hovertext=[
                f"{_named(stage)}<br>{t('spirit.ending.against', value=value, level=level)}"
                for stage, value, level in these
            ],
            hoverinfo="text",
        )
    chart.add_scatter(
        x=games,
        y=[level for _, _, level in counted],
        name=t("journey.chart.asked"),
        mode="markers",
        marker={"symbol": "diamond-wide", "size": 13, "color": BONE, "line": {"color": NIGHT, "width": 1}},
        hoverinfo="y",
    )
    chart.add_scatter(
        x=games,
        y=[top + 0.2 for top in tops],
        text=[_signed(value - level) for _, value, level in counted],
        mode="text",
        textposition="top center",
        hoverinfo="skip",
        showlegend=False,
    )
    chart.update_xaxes(range=[_first(journey) + 0.3, _first(journey) + max(len(journey.stages), 4) + 0.7])
    return chart.update_layout(barmode="overlay").update_yaxes(range=[0, max(tops, default=0) + 1.5])


def _first(journey: Journey) -> int:
    """The game that its start follows."""
    return journey.stages[0].number - 1 if journey.stages else 0


def _points(journey: Journey) -> dict[float, Standing]:
    """By game. A level that no longer follows a game of its own stands halfway to the next."""
    points: dict[float, Standing] = {_first(journey): journey.start} | {
        s.number: s.standing for s in journey.stages
    }
    between = {d.after + 0.5: d.standing for d in journey.drawings if d.standing != points[d.after]}
    return dict(sorted((points | between).items()))


def _by_game(journey: Journey, y: str, span: int) -> go.Figure:
    chart = figure(t("journey.chart.game"), y)
    # Room for a few games from the first, so that a young Journey is not one huge bar.
    first, games = _first(journey), max(len(journey.stages), 4)
    chart.update_xaxes(
        dtick=games // _TICKS + 1, range=[first - 0.6, first + games + 0.6], showgrid=False, zeroline=False
    )
    return chart.update_yaxes(dtick=span // _TICKS + 1, zeroline=False)


def _signed(margin: int) -> str:
    return f"{margin:+}".replace("-", "−") if margin else "0"


def _named(stage: Stage) -> str:
    return f"{stage.number}. {plain(stage.ending.ghost) or t('spirit.nameless')}"


CHARTS = {"path": path, "ghosts": ghosts, "listening": listening}
