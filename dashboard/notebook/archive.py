"""A data folder, opened from Python."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from dashboard.notebook import refusals
from dashboard.notebook.refusals import in_words, one_of
from dashboard.shell.i18n import speaking, t
from dashboard.stories import ended
from dashboard.stories.markdown import markdown
from db.archive.history import Board
from db.archive.stats import Scope
from db.games.results import table_key
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas.setup import TIMES
from engine.text import language

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


class Archive:
    """The dashboard's own data, or that in `folder`, created if need be. It shows ended games only."""

    @in_words
    def __init__(self, folder: str | Path | None = None) -> None:
        self._store = Store(folder)

    def __repr__(self) -> str:
        return f"Archive({str(self.folder)!r})"

    @property
    def folder(self) -> Path:
        return self._store.folder

    @in_words
    def plays(self) -> "pd.DataFrame":
        """A row for each ended game, oldest first."""
        from dashboard.notebook import frames  # late: pandas is slow to load

        return frames.of_plays(self._store)

    @in_words
    def scenes(self) -> "pd.DataFrame":
        """A row for each Scene of the ended games of Espinas. Its `id` is the play's."""
        from dashboard.notebook import frames

        return frames.of_scenes(self._store)

    @in_words
    def figure(
        self,
        name: str,
        *,
        mode: str | None = None,
        starter: bool = False,
        players: Iterable[str] | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        lang: str = "en",
    ) -> "go.Figure":
        """One of the dashboard's charts, such as "scores". An unknown name is answered with the list."""
        from dashboard.charts import gallery, rates

        one_of(name, gallery.CHARTS)
        if mode is None and (name == "scores" or starter):
            mode = "normal"  # modes cannot share a record
        scope = Scope(
            None if mode is None else Board(one_of(mode, TIMES), starter),
            None if players is None else table_key(refusals.names(players)),
            refusals.day(since),
            refusals.day(until),
        )
        if scope.since and scope.until and scope.since > scope.until:
            raise VeladaError("dates_reversed")
        with speaking(language(lang)):
            chart = gallery.chart(self._store, name, scope)
            chart = chart or gallery.Chart(rates.nothing())
            # The page sets a heading and a note round each chart. Here the figure must carry them itself.
            title = {"text": t(f"stats.title.{name}"), "subtitle": {"text": chart.note, "font": {"size": 13}}}
        layout, room = chart.figure.layout, 75 if chart.note else 50
        return chart.figure.update_layout(
            title={**title, "x": 0, "xref": "paper", "y": 1, "pad": {"t": 18}},
            margin={"t": layout.margin.t + room, "l": 20, "r": 20},
            height=layout.height + room,
        )

    @in_words
    def story(self, id: str, *, lang: str = "en") -> str:
        """An ended game's story, as Markdown."""
        with speaking(language(lang)):
            return markdown(ended.tale(self._store, id))

    @in_words
    def simulate(self, games: int, *, seed: int = 0) -> None:
        """Add games played at random, to try things on. Refused in a folder that holds real games."""
        from db.games.simulate import simulate

        simulate(self._store, refusals.whole(games), refusals.whole(seed))
