"""What the corrections of a regression share: their facts are gathered one by one, then the turn is set."""

from collections.abc import Callable

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.facts import Fact
from engine.espinas.replay import after
from engine.espinas.state import RECALLING, Game, Payment, Regression
from engine.espinas.turns import next_turn, with_aftermath


class Mending:
    """The facts so far, and the game that they would leave."""

    def __init__(self, game: Game, time: str) -> None:
        game.expect_open()
        if (was := game.regression_at(time)) is None:
            raise VeladaError("not_now")
        self.before, self.game, self.time, self.was = game, game, time, was
        self.place = game.regressions.index(was)
        self.latest = was is game.regression  # No Time has been drawn since.
        self._facts: list[Fact] = []

    @property
    def regression(self) -> Regression:
        return self.game.regressions[self.place]

    def add(self, *facts: Fact) -> None:
        self._facts += facts
        self.game = after(self.game, facts)

    def refund(self, chosen: Callable[[Payment], bool], to: int | None = None) -> None:
        """A refund removes its payment, so that none is made twice."""
        for index, payment in reversed(list(enumerate(self.regression.payments))):
            if chosen(payment):
                seat = payment.seat if to is None else to
                truces = max(payment.truces, -self.game.seats[seat].truces)
                self.add(f.Refunded(self.time, index, seat, truces))

    def finish(self) -> list[Fact]:
        seat = self._turn() if self.latest and self.game.living else None
        if seat is not None and seat != self.game.turn:
            self.add(f.TurnPassed(seat))
        return [*self._facts, *with_aftermath(self.game, [])]

    def _turn(self) -> int | None:
        """Whose it would have been, unless the table has given it to someone else."""
        if self.game.stage not in RECALLING and self.before.living and self.before.turn != _due(self.before):
            return self.before.turn
        return _due(self.game)


def _due(game: Game) -> int:
    return game.regression.seat if game.regression.stage else next_turn(game)
