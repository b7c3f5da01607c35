"""The panels that correct a game: how their forms are read, and what saving them would change."""

from collections.abc import Callable

from dashboard.play.espinas.scene_form import SceneForm
from dashboard.play.spec import Arguments, ScreenContext
from db.games import rulings
from engine.actions import Action
from engine.errors import VeladaError
from engine.espinas.consequences import Consequence, consequences
from engine.espinas.state import DETAILS, Game
from engine.espinas.view import View

# Each panel's address is its name and a Time, and its form is saved by this move.
_MOVES = {"correct": "correct_scene", "verdicts": "correct_verdict", "victims": "correct_victims"}


def _expect_panel(ctx: ScreenContext[View], action: Action) -> None:
    """A correction is saved only from its own panel, which has warned and previewed."""
    if not ctx.panel or (_MOVES.get(ctx.panel[0]), *ctx.panel[1:2]) != (action.name, action.given["time"]):
        raise VeladaError("not_now")


def _scene(ctx: ScreenContext[View], action: Action) -> Arguments:
    _expect_panel(ctx, action)
    form, taught = SceneForm(ctx), rulings.remembered(ctx.store, ctx.view.lang)
    return {**form.arguments(), "narrator": form.now.number("narrator"), "rulings": taught}


def _verdicts(ctx: ScreenContext[View], action: Action) -> Arguments:
    _expect_panel(ctx, action)
    secret, form = ctx.view.secret, ctx.form
    if not secret or form.name != f"verdicts-{ctx.panel[1]}":
        return {}
    answers = {
        number: {detail: said == "yes" for detail in DETAILS if (said := form[f"{detail}-{number}"])}
        for number in range(len(secret.said))
    }
    truces = form.number("truces")
    return {"answers": answers, "truces": None if truces == secret.paid else truces}


def _victims(ctx: ScreenContext[View], action: Action) -> Arguments:
    _expect_panel(ctx, action)
    if ctx.form.name != f"victims-{ctx.panel[1]}":
        return {"victims": ctx.view.struck[ctx.panel[1]].victims}
    return {"victims": [seat for seat in range(len(ctx.view.seats)) if ctx.form[f"victim-{seat}"]]}


FORMS: dict[str, Callable[[ScreenContext[View], Action], Arguments]] = {
    "correct_scene": _scene,
    "correct_verdict": _verdicts,
    "correct_victims": _victims,
}


def preview(game: Game, ctx: ScreenContext[View]) -> list[Consequence]:
    name, time = _MOVES[ctx.panel[0]], ctx.panel[1]
    [action] = ctx.can(name, time=time)
    try:
        facts = action.spec.rule(game, time, **FORMS[name](ctx, action))
    except VeladaError:  # Saving will say what is wrong.
        return []
    return list(consequences(game, time, facts))
