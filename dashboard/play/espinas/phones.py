"""Espinas with phones: which screen each seat shows, and what the table shows meanwhile."""

from collections.abc import Collection

from dashboard.play.spec import ScreenContext
from engine.espinas.cards import EFFECTS
from engine.espinas.view import View

HERE = "here"  # the table's panel for acting in place of a phone

# The first action that a seat can make says what play waits for from it.
_SCREENS = {
    "cast_ballot": "seat/ballot",
    "tell_scene": "seat/narrate",
    "draw_time": "stages/draw",
    "make_statement": "stages/statement",
    "verify": "seat/key",
    "take_thorn": "stages/wrong",
    "strike": "stages/thorn",
    "accept_death": "seat/doom",
    "cancel_death": "seat/doom",
}
_OWN_PANELS = {"key": "seat/key", "give": "seat/give"}


def seat_panels(view: View, seat: int) -> Collection[str]:
    if view.face_up:
        return ("picture",)
    if view.vote or view.seats[seat].left:
        return ()
    second_look = ["key"] if view.stage == "wrong" and view.current.verifier == seat else []
    return ("rules", "give", f"describe/{seat}", f"ability/{seat}", *second_look)


def phone_screen(ctx: ScreenContext[View]) -> str:
    if ctx.panel:
        return _OWN_PANELS.get(ctx.panel[0], f"panels/{ctx.panel[0]}")
    if ctx.view.face_up:
        return "seat/ended"
    if ctx.view.stage == "doom" and any(ctx.can(f"ability_{effect}") for effect in EFFECTS["character"]):
        return "seat/doom"  # an ability may save a life too
    return next((screen for action, screen in _SCREENS.items() if ctx.can(action)), "seat/rest")


def table_screen(ctx: ScreenContext[View]) -> str:
    view = ctx.view
    if ctx.panel and ctx.panel[0] != HERE:
        return "seat/shown" if ctx.panel[0] == "doubt" else f"panels/{ctx.panel[0]}"
    if view.vote:
        return "seat/poll"
    if not ctx.panel and view.in_private in ctx.phones:
        return "seat/meanwhile"
    return f"stages/{'verify' if view.stage == 'reward' else view.stage}"
