"""Playing Spirit from Python."""

from collections.abc import Iterable
from typing import ClassVar

from dashboard.notebook import refusals
from dashboard.notebook.archive import Archive
from dashboard.notebook.refusals import in_words, whole
from dashboard.notebook.table import Table, seat_of
from db.games.spirit import SPIRIT
from engine.errors import VeladaError
from engine.seats import seat_players
from engine.spirit import rules
from engine.spirit.actions import actions
from engine.spirit.counting import Count
from engine.spirit.facts import Fact, Piles
from engine.spirit.state import Game, after


class Spirit(Table[Game]):
    """A game of Spirit outside any Journey: in memory or, given an `archive`, saved there."""

    _actions = staticmethod(actions)
    _BOXES: ClassVar = {"reveal_ghost": ("ghost",)}

    @in_words
    def __init__(
        self, players: Iterable[str], *, spirit: str, lang: str = "en", archive: Archive | None = None
    ) -> None:
        seated = seat_players(refusals.names(players))
        super().__init__(SPIRIT, rules.open_seance(seated, seat_of(spirit, seated), lang), archive)

    @property
    def listening(self) -> int | None:
        """The Listening value, once the Ghost is revealed."""
        return self._state.revelation.listening if self._state.revelation else None

    @in_words
    def reveal(
        self,
        *,
        right_card: bool,
        level: int,
        fulfilled: int | None = None,
        forgotten: int | None = None,
        listening: int | None = None,
        ghost: str = "",
        unusual: bool = False,
    ) -> None:
        """End the game, from both piles or from the cards left on Listening.

        `unusual` accepts a count that the base game cannot produce.
        """
        count: Count
        if fulfilled is not None and forgotten is not None and listening is None:
            count = Piles(whole(fulfilled), whole(forgotten))
        elif fulfilled is None and forgotten is None and listening is not None:
            count = whole(listening)
        else:
            raise VeladaError("which_count")

        # One step, so that a refusal changes nothing. Its name is what the dashboard's Undo shows.
        def reveal_ghost(game: Game) -> list[Fact]:
            facts = rules.begin_revelation(game) if game.phase == "exchanges" else []
            game = after(game, facts)
            return [*facts, *rules.reveal_ghost(game, bool(right_card), count, whole(level), ghost, unusual)]

        self._play(reveal_ghost)

    @in_words
    def abandon(self) -> None:
        self._play(rules.abandon)
