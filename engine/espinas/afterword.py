"""What is added to the story once the game has ended. The score stays."""

from collections.abc import Mapping
from dataclasses import replace

from engine.errors import VeladaError
from engine.espinas import facts as f
from engine.espinas.facts import Fact
from engine.espinas.state import Game
from engine.text import NOTE, STORY, TITLE, clean

Texts = Mapping[str, str]  # by Time


def tell_epilogue(game: Game, text: str, title: str | None = None) -> list[Fact]:
    game.expect("ended")
    titled = [] if title is None else [f.Titled(" ".join(clean(title, TITLE).split()))]
    return [*titled, f.EpilogueTold(clean(text, STORY))]


def remark(game: Game, notes: str) -> list[Fact]:
    game.expect("ended")
    return [f.Remarked(clean(notes, NOTE))]


def own_times(game: Game, seat: int) -> list[str]:
    return [time for time, scene in zip(game.times, game.scenes, strict=False) if scene.narrator == seat]


def write_up(game: Game, seat: int, notes: Texts | None = None, places: Texts | None = None) -> list[Fact]:
    """Nobody types while performing, so each player may write down their own Scenes afterwards."""
    game.expect("ended")
    game.seat(seat)
    if not own_times(game, seat):
        raise VeladaError("told_no_scene", name=game.players[seat])
    notes, places = notes or {}, places or {}
    for time in (*notes, *places):
        if game.scene(time).narrator != seat:
            raise VeladaError("not_their_scene", name=game.players[seat], time=time)
    return _reworded(game, notes, places)


def polish_story(
    game: Game,
    title: str,
    notes: Texts,
    epilogue: str,
    comment: str,
    regressions: Texts | None = None,
    places: Texts | None = None,
) -> list[Fact]:
    """Reword the story: its title, the note of each Scene and regression, the epilogue and the remark."""
    facts = [
        *tell_epilogue(game, epilogue, title),
        *remark(game, comment),
        *_reworded(game, notes, places or {}),
    ]
    for regression in game.regressions:
        if (
            note := clean((regressions or {}).get(regression.time, regression.note), STORY)
        ) != regression.note:
            facts.append(f.RegressionNoted(regression.time, note))
    return facts


def _reworded(game: Game, notes: Texts, places: Texts) -> list[Fact]:
    facts: list[Fact] = []
    for time in {**notes, **places}:
        old = game.scene(time)
        location = replace(old.location, title=clean(places.get(time, old.location.title), TITLE))
        if (new := replace(old, note=clean(notes.get(time, old.note), STORY), location=location)) != old:
            facts.append(f.SceneCorrected(time, new))
    return facts
