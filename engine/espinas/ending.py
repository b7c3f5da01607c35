"""The score."""

from engine.espinas import facts as f
from engine.espinas.facts import Fact, Score
from engine.espinas.state import Game

PER_SCENE, PER_THORN, PER_DEATH = 10, 5, 5


def score(game: Game, survived: bool) -> Score:
    resolved = sum(regression.resolved for regression in game.regressions)
    thorns = sum(bool(regression.thorn and regression.thorn.activated) for regression in game.regressions)
    dead = len(game.seats) - len(game.living)
    total = PER_SCENE * resolved - PER_THORN * thorns - PER_DEATH * dead
    return Score(resolved, thorns, dead, total if survived else None)


def finish(game: Game) -> list[Fact]:
    """Count the score. It waits for the table, so that the last verdict can be contested like any other."""
    game.expect("finish")
    return [f.Ended("won", score(game, survived=True))]


def abandon(game: Game) -> list[Fact]:
    game.expect_open()
    return [f.Ended("abandoned", score(game, survived=False))]


def epilogue_teller(game: Game) -> int | None:
    """The last player who resolved a Scene. None means anyone."""
    return next((regression.seat for regression in reversed(game.regressions) if regression.resolved), None)
