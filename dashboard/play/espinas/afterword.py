"""The forms in which an ended game's story is written. Each saves only the boxes that its screen changed."""

from collections.abc import Iterable, Mapping

from dashboard.play import downloads
from dashboard.play.spec import Arguments, ScreenContext
from engine.actions import Action
from engine.espinas.afterword import own_times
from engine.espinas.state import Game
from engine.espinas.view import View


def scene_boxes(game: Game, times: Iterable[str]) -> dict[str, str]:
    """A Location has no box if its card has a text, or if the note stood in for it."""
    scenes = {time: game.scene(time) for time in times}
    places = {
        f"place-{time}": scene.location.title
        for time, scene in scenes.items()
        if scene.location.title and not scene.location.text
    }
    return {f"note-{time}": scene.note for time, scene in scenes.items()} | places


def _ended(ctx: ScreenContext[View]) -> Game:
    assert ctx.view.face_up, "These actions are listed only after the ending."
    return ctx.view.face_up


def _own_scenes(ctx: ScreenContext[View], action: Action) -> Arguments:
    game = _ended(ctx)
    fields = ctx.form.over(scene_boxes(game, own_times(game, action.given["seat"]))).fields
    return {"notes": _by_time(fields, "note-"), "places": _by_time(fields, "place-")}


def story_boxes(game: Game) -> dict[str, str]:
    texts = {"title": game.title, "epilogue": game.epilogue, "comment": game.notes}
    later = {f"later-{regression.time}": regression.note for regression in game.regressions}
    return scene_boxes(game, game.times[: len(game.scenes)]) | later | texts


def _whole_story(ctx: ScreenContext[View], _: Action) -> Arguments:
    fields = ctx.form.over(story_boxes(_ended(ctx))).fields
    by_time = {"notes": "note-", "places": "place-", "regressions": "later-"}
    texts = {name: fields[name] for name in ("title", "epilogue", "comment")}
    return {name: _by_time(fields, prefix) for name, prefix in by_time.items()} | texts


def _by_time(fields: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in fields.items() if name.startswith(prefix)}


FORMS = {"write_up": _own_scenes, "polish_story": _whole_story}
HELPERS = {"own_times": own_times, "scene_boxes": scene_boxes, "suggested_titles": downloads.suggested_titles}
