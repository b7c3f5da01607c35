"""The boxes of an ended game, read as the arguments of its rules. Each saves only what its screen changed."""

from collections.abc import Callable, Mapping
from typing import Any

from dashboard.stories import titles
from dashboard.table.host import Sight
from db.archive import history
from engine.actions import Action
from engine.espinas.afterword import own_times
from engine.espinas.state import Game
from engine.espinas.view import View

Arguments = Mapping[str, Any]


def panels(game: Game) -> list[str]:
    writers = (seat for seat in range(len(game.seats)) if own_times(game, seat))
    return ["delete", "polish", "picture", *(f"write/{seat}" for seat in writers)]


def write_up_boxes(game: Game, seat: int) -> dict[str, str]:
    """A Location whose card has a text keeps the card's title."""
    scenes = {time: game.scene(time) for time in own_times(game, seat)}
    places = {f"place-{time}": s.location.title for time, s in scenes.items() if not s.location.text}
    return {f"note-{time}": scene.note for time, scene in scenes.items()} | places


def _suggested_titles(sight: Sight[View]) -> list[str]:
    return titles.suggestions(history.entry(sight.store, sight.id))


def _ended(sight: Sight[View]) -> Game:
    assert sight.view.face_up, "the list offers these only after the ending"
    return sight.view.face_up


def _epilogue(sight: Sight[View], _: Action) -> Arguments:
    game = _ended(sight)
    if suggested := sight.form["suggested"]:
        return {**sight.form.over({"text": game.epilogue}).fields, "title": suggested}
    return sight.form.over({"text": game.epilogue, "title": game.title}).fields


def _write_up(sight: Sight[View], action: Action) -> Arguments:
    fields = sight.form.over(write_up_boxes(_ended(sight), action.given["seat"])).fields
    return {"notes": _by_time(fields, "note-"), "places": _by_time(fields, "place-")}


def _polish(sight: Sight[View], _: Action) -> Arguments:
    game = _ended(sight)
    notes = {f"note-{time}": scene.note for time, scene in zip(game.times, game.scenes, strict=False)}
    notes |= {f"later-{regression.time}": regression.note for regression in game.regressions}
    texts = {"title": game.title, "epilogue": game.epilogue, "comment": game.notes}
    fields = sight.form.over(notes | texts).fields
    by_time = {"notes": _by_time(fields, "note-"), "regressions": _by_time(fields, "later-")}
    return {**by_time, **{name: fields[name] for name in texts}}


def _by_time(fields: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in fields.items() if name.startswith(prefix)}


READERS: dict[str, Callable[[Sight[View], Action], Arguments]] = {
    "tell_epilogue": _epilogue,
    "write_up": _write_up,
    "polish_story": _polish,
}
HELPERS = {"own_times": own_times, "write_up_boxes": write_up_boxes, "suggested_titles": _suggested_titles}
