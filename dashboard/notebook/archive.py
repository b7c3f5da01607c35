"""A data folder, opened from Python."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import plotly.graph_objects as go

from dashboard.charts import gallery, rates
from dashboard.charts.journey import CHARTS
from dashboard.notebook import inline, refusals
from dashboard.notebook.cells import Story
from dashboard.notebook.refusals import in_words, one_of
from dashboard.shell.i18n import speaking, t
from dashboard.stories import ended
from dashboard.stories.chronicle import chronicle
from db.archive.history import Board
from db.archive.stats import Scope
from db.games import journeys, lobby
from db.games.journeys import Campaign
from db.games.results import table_key
from db.games.simulate import simulate
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.espinas.setup import TIMES
from engine.text import language

if TYPE_CHECKING:
    import pandas as pd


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

        return frames.of_plays(self._store.verified())

    @in_words
    def scenes(self) -> "pd.DataFrame":
        """A row for each Scene of the ended games of Espinas. Its `id` is the play's."""
        from dashboard.notebook import frames

        return frames.of_scenes(self._store.verified())

    @in_words
    def statements(self) -> "pd.DataFrame":
        """A row for each statement, with its yes or no for each detail."""
        from dashboard.notebook import frames

        return frames.of_statements(self._store.verified())

    @in_words
    def characters(self) -> "pd.DataFrame":
        """A row for each Character of each game of Espinas."""
        from dashboard.notebook import frames

        return frames.of_characters(self._store.verified())

    @in_words
    def exchanges(self) -> "pd.DataFrame":
        """A row for each Exchange that a game of Spirit tracked or logged."""
        from dashboard.notebook import frames

        return frames.of_exchanges(self._store.verified())

    @in_words
    def readings(self) -> "pd.DataFrame":
        """A row for each Medium in each of those Exchanges: what they read, and their Requirement."""
        from dashboard.notebook import frames

        return frames.of_readings(self._store.verified())

    @in_words
    def journeys(self) -> "pd.DataFrame":
        """A row for each Journey, as it stands."""
        from dashboard.notebook import frames

        return frames.of_journeys(self._store.verified())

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
        journey: str | None = None,
    ) -> go.Figure:
        """One of the dashboard's charts, such as "scores". An unknown name is answered with the list."""
        of_journeys = {f"journey_{each}": each for each in CHARTS}
        one_of(name, [*gallery.CHARTS, *of_journeys])
        if mode is None and (name in ("scores", "scenes_recalled") or starter):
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
            if name in of_journeys:
                path, heading = self._campaign(journey).journey, t(f"journey.chart.{of_journeys[name]}")
                chart = gallery.Chart(CHARTS[of_journeys[name]](path)) if path.stages else None
            else:
                chart, heading = gallery.chart(self._store.verified(), name, scope), t(f"stats.title.{name}")
            chart = chart or gallery.Chart(rates.nothing())
            # The page sets a heading and a note round each chart. Here the figure must carry them itself.
            title = {"text": heading, "subtitle": {"text": chart.note, "font": {"size": 13}}}
        layout, room = chart.figure.layout, 75 if chart.note else 50
        return chart.figure.update_layout(
            title={**title, "x": 0, "xref": "paper", "y": 1, "pad": {"t": 18}},
            margin={"t": layout.margin.t + room, "l": 20, "r": 20},
            height=layout.height + room,
        )

    @in_words
    def story(self, id: str, *, lang: str = "en") -> str:
        """An ended game's story or, given its name, a Journey's: Markdown, which a cell shows as a story."""
        with speaking(language(lang)):
            named = (each.id for each in journeys.listing(self._store.verified()) if each.name == id)
            journey = next(named, None)
            return Story.of(chronicle(self._store, journey) if journey else ended.tale(self._store, id))

    @in_words
    def begin_journey(self, name: str, *, built_in: bool = False) -> None:
        """With the box or, `built_in`, with Velada's own Ghosts and story."""
        journeys.create(self._store, name, built_in=bool(built_in))

    @in_words
    def finish_journey(self, name: str) -> None:
        journeys.finish(self._store, self._campaign(name).id)

    @in_words
    def dashboard(self, id: str | None = None, *, height: int = 720) -> inline.Dashboard:
        """The live dashboard on this data, for a cell to show. With a game's `id`, it opens at that game."""
        address = "/" if id is None else f"/game?id={lobby.heading(self._store, id).id}"
        return inline.show(self.folder, address, refusals.whole(height))

    @in_words
    def simulate(self, games: int, *, seed: int = 0) -> None:
        """Add games played at random, to try things on. Refused in a folder that holds real games."""
        simulate(self._store, refusals.whole(games), refusals.whole(seed))

    def _campaign(self, name: str | None) -> Campaign:
        """With no name, the Journey that is under way."""
        ids = {each.name: each.id for each in journeys.listing(self._store.verified())}
        if not ids:
            raise VeladaError("no_journey_yet")
        return journeys.load(
            self._store.verified(), ids[next(iter(ids)) if name is None else one_of(name, ids)]
        )
