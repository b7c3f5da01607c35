"""The forms of Spirit, read as the arguments of its rules."""

from collections.abc import Callable

from dashboard.play.spec import Arguments, ScreenContext
from dashboard.play.spirit.hands import jottings
from dashboard.play.spirit.triangle import way_now
from dashboard.play.spirit.verdict import VerdictForm
from engine.actions import Action
from engine.spirit.counting import EXCHANGES
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.view import View


def log_boxes(seen: View) -> dict[str, str]:
    """The séance's story as it stands. Who asked starts as it was tracked."""
    game = seen.face_up
    assert game, "It is written only after the ending."
    boxes = {"title": game.title, "account": game.account}
    for n in range(EXCHANGES):
        tracked = seen.past[n].medium if n < len(seen.past) else None
        entry = seen.log[n] if n < len(seen.log) else LogEntry(tracked, readings=("",) * len(seen.players))
        boxes[f"asker-{n}"] = "" if entry.medium is None else str(entry.medium)
        boxes |= {f"question-{n}": entry.question, f"meant-{n}": entry.answer}
        boxes |= {f"read-{n}-{seat}": entry.readings[seat] for seat in seen.mediums}
    return boxes


def _log(ctx: ScreenContext[View], _: Action) -> Arguments:
    form = ctx.form.over(log_boxes(ctx.view), picked=tuple(f"asker-{n}" for n in range(EXCHANGES)))
    entries = [
        LogEntry(
            form.number(f"asker-{n}"),
            form[f"question-{n}"],
            form[f"meant-{n}"],
            tuple(form[f"read-{n}-{seat}"] for seat in range(len(ctx.view.players))),
        )
        for n in range(EXCHANGES)
    ]
    return {"entries": entries, "title": form["title"], "account": form["account"]}


def _piles(ctx: ScreenContext[View], _: Action) -> Arguments:
    return {"piles": Piles(ctx.form.number("fulfilled") or 0, ctx.form.number("forgotten") or 0)}


def _verdict(ctx: ScreenContext[View], action: Action) -> Arguments:
    return VerdictForm(ctx.view, ctx.form, action).arguments()


FORMS: dict[str, Callable[[ScreenContext[View], Action], Arguments]] = {
    **dict.fromkeys(("decide", "reconsider", "jot"), jottings),
    "get_ready": lambda ctx, action: {**jottings(ctx, action), "phones": way_now(ctx) == "phones"},
    "begin_answer": lambda ctx, _: {"phones": way_now(ctx) == "phones"},
    "count_otherwise": _piles,
    "reveal_ghost": _verdict,
    "correct_revelation": _verdict,
    "log_seance": _log,
    "remark": lambda ctx, _: ctx.form.over({"notes": ctx.view.notes}).fields,
}
