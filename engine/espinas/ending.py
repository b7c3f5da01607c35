"""The score."""

from engine.espinas import facts as f
from engine.espinas.facts import Fact, Score
from engine.espinas.state import Game

PER_SCENE, PER_THORN, PER_DEATH = 10, 5, 5


def score(game: Game, survived: bool) -> Score:
    resolved = sum(regression.resolved for regression in game.regressions)
    thorns = sum(bool(regression.thorn and regression.thorn.activated) for regression in game.regressions)
    dead = sum(not seat.alive for seat in game.seats)
    total = PER_SCENE * resolved - PER_THORN * thorns - PER_DEATH * dead
    return Score(resolved, thorns, dead, total if survived else None)


def finish(game: Game) -> list[Fact]:
    """Turn the story face up. It waits for the table, so that the last verdict or death can be taken back."""
    game.expect("finish", "lost")
    return [f.Ended("won" if game.living else "lost", score(game, survived=bool(game.living)))]


def abandon(game: Game) -> list[Fact]:
    game.expect_open()
    return [f.Ended("abandoned", score(game, survived=False))]


def epilogue_teller(game: Game) -> int | None:
    """The last player who resolved a Scene. None means anyone."""
    seat = next((regression.seat for regression in reversed(game.regressions) if regression.resolved), None)
    return seat if seat in game.present else None
