"""One look for every chart."""

from html import escape

import plotly.graph_objects as go

from dashboard.shell.i18n import t

NIGHT, GRID, BONE, ASH = "#0d0a09", "#2c231e", "#d8cbb6", "#a39684"
# From Okabe and Ito's palette, which colour-blind readers can tell apart. Shape or text should say it too.
AMBER, SKY, VERMILION, GREEN, PINK = "#e69f00", "#56b4e9", "#d55e00", "#009e73", "#cc79a7"


def plain(text: str) -> str:
    """Users' text for a label or a hover, where Plotly would draw tags and fill in templates."""
    return escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def figure(x: str = "", y: str = "", height: int = 340) -> go.Figure:
    """An empty dark chart with these axis titles. Dragging is off, so that a finger scrolls the page."""
    axis = {
        "gridcolor": GRID,
        "zerolinecolor": ASH,
        "linecolor": GRID,
        "automargin": True,
        "fixedrange": True,
    }
    return go.Figure(
        layout={
            "template": {},
            "height": height,
            "paper_bgcolor": NIGHT,
            "plot_bgcolor": NIGHT,
            "font": {"color": BONE, "family": "Source Sans, sans-serif", "size": 15},
            "colorway": [AMBER, SKY, VERMILION, GREEN, PINK],
            "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            "hoverlabel": {"bgcolor": GRID, "font": {"color": BONE}},
            "separators": t("grammar.number_separators"),
            "dragmode": False,
            "xaxis": {**axis, "title": x},
            "yaxis": {**axis, "title": y},
        }
    )
