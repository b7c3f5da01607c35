"""Turns the drafts of forms that save themselves, such as a write-up or a Medium's readings, into steps."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from dashboard.play import hub, render
from dashboard.play.drafts import Drafts, as_form
from dashboard.play.permissions import Role
from dashboard.play.protocol import Clash, Form, Request
from dashboard.play.spec import GameUI
from db.games import log
from db.games.drafts import UNDONE, Draft
from engine.actions import chosen
from engine.errors import VeladaError


def waiting(ui: GameUI[Any], drafts: Drafts) -> list[Draft]:
    """Such a form is named as the key of an action that merges. What Undo took back does not save itself."""
    names = {move.name for move in ui.game_type.moves if move.merges}
    return [each for each in drafts.all() if each.form.partition(" ")[0] in names and each.screen != UNDONE]


def save(ui: GameUI[Any], drafts: Drafts, draft: Draft) -> bool:
    """Returns whether another screen had written in the same box, which then holds both texts."""

    def decide(form: Form, saved: log.Saved[Any]) -> log.Step:
        action = chosen(ui.actions(saved.state, draft.seat, form.name.partition(" ")[0]), form.name)
        # A shared screen may have been passed to a player, so the form is read in its owner's view.
        role = Role(guest=True, seat=action.spec.owner(saved.state, action.given))
        ctx = render.context(drafts.store, ui, role, saved, Request(phase_id=saved.phase_id, form=form))
        return action.spec.id, action.move(Random(), **ui.forms[action.name](ctx, action))(saved.state)

    clashed = False
    try:
        log.take(drafts.store, ui.game_type, drafts.game_id, partial(decide, as_form(draft)), draft.seat)
    except Clash as clash:
        log.take(drafts.store, ui.game_type, drafts.game_id, partial(decide, clash.both), draft.seat)
        clashed = True
    drafts.replace([draft])
    hub.broadcast(drafts.game_id)
    return clashed


def save_all(ui: GameUI[Any], drafts: Drafts, found: list[Draft]) -> None:
    for draft in found:
        with suppress(VeladaError):  # It stays a draft, and is nobody else's concern.
            save(ui, drafts, draft)
