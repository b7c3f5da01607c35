"""The screens of Spirit: its panels, its commands, and what its templates may call."""

from collections.abc import Sequence

from dashboard.play import commands, downloads
from dashboard.play.protocol import Form
from dashboard.play.spec import Command, Done, GameUI, Panel, ScreenContext, Subjects
from dashboard.play.spirit import forms, hands, journey, triangle, verdict
from dashboard.reports.journey_changes import journey_changes
from db.games.spirit import SPIRIT, begin_like
from engine.actions import Action, Viewer, allowed
from engine.spirit import counting
from engine.spirit.actions import actions
from engine.spirit.facts import Fact
from engine.spirit.state import Game, after
from engine.spirit.view import View, view
from engine.spirit.ways import fingers


def _view(game: Game, viewer: Viewer, panel: str) -> View:
    name, _, seat = panel.partition("/")
    return view(game, viewer, int(seat) if name == "hand" else None)


def _ended(seen: View) -> bool:
    return seen.phase == "ended"


def _judged(seen: View) -> bool:
    return _ended(seen) and seen.revelation is not None


def _dealing(seen: View) -> bool:
    return bool(seen.deck) and not _ended(seen)


def _exchanges_with_the_box(seen: View) -> bool:
    return not seen.deck and seen.phase == "exchanges"


def _way_can_change(seen: View) -> bool:
    return seen.stage not in (None, "count")


def _ghosts_laid_out(seen: View, _: int = 0) -> Subjects:
    return range(len(seen.six)) if _dealing(seen) and seen.chosen is None else ()


PANELS: tuple[Panel[View], ...] = (
    Panel("rules", lambda _: True, lambda *_: True),
    Panel("answer", _exchanges_with_the_box, secret=True, lasts="step"),
    Panel(
        "card", seat=lambda seen, seat: _exchanges_with_the_box(seen) and seat == seen.spirit, lasts="game"
    ),
    Panel("counts", _exchanges_with_the_box),
    Panel("whose", _dealing),
    Panel("hand", lambda seen: seen.reveals if _dealing(seen) else (), secret=True),
    Panel("look", _ghosts_laid_out, _ghosts_laid_out),
    Panel("triangle", _way_can_change),
    Panel("rehearsal", _way_can_change),
    Panel("leave", lambda seen: () if _ended(seen) else ("", *seen.present)),
    Panel("abandon", lambda seen: not _ended(seen)),
    Panel("log", _ended, lambda seen, _: _ended(seen)),
    Panel("remark", _ended),
    Panel("replay", triangle.replays, lambda seen, _: triangle.replays(seen)),
    Panel("picture", _ended, lambda seen, _: _ended(seen)),
    Panel("correct", _judged),
    Panel("level", lambda seen: _judged(seen) and bool(seen.journey)),
    Panel("delete", _ended, owner_only=True),
    commands.INVITATION,
)


def _awaits(game: Game, seat: int) -> bool:
    turns = (action for action in allowed(actions(game, seat)) if not action.aside)
    return seat in fingers(game) or bool(game.cards and any(turns))


def _next_panel(action: Action, panel: Sequence[str]) -> str:
    if action.name == "draw_level":
        return "level"
    if action.name == "take_floor":
        return f"hand/{action.given['medium']}"
    return "/".join(panel) if action.name in ("redraw_ghost", "jot") else ""


def _undone_form(seen: View, facts: Sequence[Fact]) -> tuple[Form, bool]:
    if game := seen.face_up:
        later = view(after(game, facts))
        remark = Form.of_edit("remark", {"notes": seen.notes}, {"notes": later.notes})
        log = Form.of_edit("log_seance", forms.log_boxes(seen), forms.log_boxes(later))
        return remark if remark.fields else log, True
    jottings = hands.undone_form(seen, facts)
    return (jottings, False) if jottings else (verdict.undone_form(seen, facts), True)


def _delete(ctx: ScreenContext[View], _: str) -> Done:
    return commands.delete(ctx, f"/journey?id={ctx.view.journey}" if ctx.view.journey else "/")


SPIRIT_UI = GameUI[View](
    SPIRIT,
    _view,
    actions,
    PANELS,
    commands=(
        *commands.INVITING,
        commands.play_again(begin_like),
        Command("delete", _delete),
        Command("answer", hands.check_answer, guests=True),
    ),
    forms=forms.FORMS | journey.FORMS,
    undone_form=_undone_form,
    next_panel=_next_panel,
    awaits=_awaits,
    helpers={
        "counting": counting,
        **journey.HELPERS,
        **triangle.HELPERS,
        "advice": hands.advice,
        "card_words": hands.card_words,
        "letters_meant": hands.letters_meant,
        "log_boxes": forms.log_boxes,
        "VerdictForm": verdict.VerdictForm,
        "journey_changes": journey_changes,
        "picture": downloads.picture,
        "suggested_titles": downloads.suggested_titles,
    },
)
