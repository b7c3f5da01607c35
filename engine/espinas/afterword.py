"""What is added to the story once the game has ended. The score stays."""

from collections.abc import Mapping
from dataclasses import replace

from engine.espinas import facts as f
from engine.espinas.facts import Fact
from engine.espinas.state import Game
from engine.text import NOTE, STORY, TITLE, clean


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
