"""Espinas with phones: which screen each seat shows, and what the table shows meanwhile."""

from dashboard.play.spec import ScreenContext
from engine.actions import allowed
from engine.espinas.actions import actions
from engine.espinas.ballots import open_poll
from engine.espinas.cards import EFFECTS
from engine.espinas.state import Game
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


def awaits(game: Game, seat: int) -> bool:
    if poll := open_poll(game):
        return seat in game.present and seat not in poll.ballots
    return bool(allowed(actions(game, seat, *_SCREENS)))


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
