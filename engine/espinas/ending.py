"""The score, and what is added to the story afterwards."""

from collections.abc import Mapping
from dataclasses import replace

from engine.espinas import facts as f
from engine.espinas.facts import Fact, Score
from engine.espinas.state import Game
from engine.text import NOTE, STORY, TITLE, clean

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


def tell_epilogue(game: Game, text: str) -> list[Fact]:
    game.expect("ended")
    return [f.EpilogueTold(clean(text, STORY))]


def remark(game: Game, notes: str) -> list[Fact]:
    game.expect("ended")
    return [f.Remarked(clean(notes, NOTE))]


def polish_story(game: Game, title: str, notes: Mapping[str, str], epilogue: str, comment: str) -> list[Fact]:
    """Reword the story: its title, each Time's note, the epilogue and the remark. The score stays."""
    facts = [f.Titled(clean(title, TITLE)), *tell_epilogue(game, epilogue), *remark(game, comment)]
    for time, note in notes.items():
        if (scene := replace(game.scene(time), note=clean(note, NOTE))) != game.scene(time):
            facts.append(f.SceneCorrected(time, scene))
    return facts
