"""What the table may see of a game. Screens get this, never the state."""

from dataclasses import dataclass

from engine.actions import TABLE, Viewer
from engine.seats import leftwards
from engine.spirit import counting
from engine.spirit.facts import LogEntry, Piles, Revealed
from engine.spirit.state import Exchange, Game, Phase, Result


@dataclass(frozen=True)
class View:
    players: tuple[str, ...]
    lang: str
    spirit: int
    mediums: tuple[int, ...]
    journey: str | None
    bonus: int
    experience: str
    phase: Phase
    result: Result | None
    past: tuple[Exchange, ...]
    current: Exchange
    refused: bool
    # Empty until the game has ended.
    revelation: Revealed | None
    log: tuple[LogEntry, ...]
    notes: str
    face_up: Game | None

    @property
    def left_of_spirit(self) -> int:
        return leftwards(self.spirit, len(self.players))[0]

    @property
    def counted(self) -> int:
        """How many Exchanges the table has counted."""
        return sum(exchange.piles is not None for exchange in self.past)

    @property
    def piles(self) -> Piles:
        return counting.total(exchange.piles for exchange in self.past if exchange.piles)

    @property
    def listening(self) -> int:
        """The running Listening value, over the Exchanges counted."""
        return counting.listening_value(self.piles, self.bonus)


def view(game: Game, viewer: Viewer = TABLE) -> View:
    """With the box every secret is on a card in someone's hand, so all viewers see the same."""
    ended = game.phase == "ended"
    return View(
        players=game.players,
        lang=game.lang,
        spirit=game.spirit,
        mediums=game.mediums,
        journey=game.journey,
        bonus=game.bonus,
        experience=game.experience,
        phase=game.phase,
        result=game.result if ended else None,
        past=game.past,
        current=game.current,
        refused=game.refused,
        revelation=game.revelation if ended else None,
        log=game.log if ended else (),
        notes=game.notes if ended else "",
        face_up=game if ended else None,
    )
