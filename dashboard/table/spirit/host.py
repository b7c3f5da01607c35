"""Spirit at the table: its panels, its errands, and what its templates may call."""

from collections.abc import Collection, Sequence

from dashboard.reports.journey_changes import journey_changes
from dashboard.table import errands, keepsakes
from dashboard.table.host import Done, Host, Sight
from dashboard.table.spirit import forms, hands, journey, triangle, verdict
from db.games.spirit import SPIRIT
from engine.actions import Action, Viewer
from engine.spirit import counting
from engine.spirit.actions import actions
from engine.spirit.state import Game
from engine.spirit.view import View, view


def _view(game: Game, viewer: Viewer, panel: str) -> View:
    name, _, seat = panel.partition("/")
    return view(game, viewer, int(seat) if name == "hand" else None)


def _panels(seen: View) -> Collection[str]:
    if seen.phase == "ended":
        judged = ("correct", *(["level"] if seen.journey else [])) if seen.revelation else ()
        return ("rules", "log", "remark", "picture", "delete", *judged, *triangle.panels(seen))
    always = ("rules", "abandon", "leave", *(f"leave/{seat}" for seat in seen.present))
    if seen.deck:
        return (
            *always,
            "whose",
            *triangle.panels(seen),
            *(f"hand/{seat}" for seat in seen.reveals),
            *_looks(seen),
        )
    return (*always, *(("answer", "counts") if seen.phase == "exchanges" else ()))


def _looks(seen: View) -> list[str]:
    return [f"look/{place}" for place in range(len(seen.six)) if seen.chosen is None]


def _then(action: Action, panel: Sequence[str]) -> str:
    if action.name == "draw_level":
        return "level"
    return "/".join(panel) if action.name in ("redraw_ghost", "jot") else ""


def _delete(sight: Sight[View], _: str) -> Done:
    return errands.delete(sight, f"/journey?id={sight.view.journey}" if sight.view.journey else "/")


SPIRIT_TABLE = Host[View](
    SPIRIT,
    _view,
    actions,
    _panels,
    secrets=("answer", "hand"),
    readers=forms.READERS | journey.READERS,
    writings=("jot", "log_seance", "remark", "record_level"),
    errands={"answer": hands.check_answer, "delete": _delete},
    guest_errands=("answer",),
    retyped=lambda seen, facts: hands.retyped(seen, facts) or verdict.retyped(seen, facts),
    then=_then,
    held=("hand",),
    seat_panels=lambda seen, _: ("rules", *(["picture"] if seen.face_up else _looks(seen))),
    helpers={
        "counting": counting,
        **journey.HELPERS,
        **triangle.HELPERS,
        "advice": hands.advice,
        "letters_meant": hands.letters_meant,
        "log_boxes": forms.log_boxes,
        "VerdictForm": verdict.VerdictForm,
        "journey_changes": journey_changes,
        "picture": keepsakes.picture,
        "keepsakes": keepsakes.of_game,
    },
)
