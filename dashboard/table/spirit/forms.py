"""The boxes of Spirit, read as the arguments of its rules."""

from collections.abc import Callable, Mapping
from typing import Any

from dashboard.table.host import Sight
from dashboard.table.spirit.hands import jottings
from dashboard.table.spirit.verdict import VerdictForm
from engine.actions import Action
from engine.spirit.counting import EXCHANGES
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.view import View

Arguments = Mapping[str, Any]


def log_boxes(seen: View) -> dict[str, str]:
    """The séance log as it stands. Who asked starts as it was tracked."""
    boxes = {}
    for n in range(EXCHANGES):
        tracked = seen.past[n].medium if n < len(seen.past) else None
        entry = seen.log[n] if n < len(seen.log) else LogEntry(tracked, readings=("",) * len(seen.players))
        boxes[f"asker-{n}"] = "" if entry.medium is None else str(entry.medium)
        boxes |= {f"question-{n}": entry.question, f"meant-{n}": entry.answer}
        boxes |= {f"read-{n}-{seat}": entry.readings[seat] for seat in seen.mediums}
    return boxes


def _log(sight: Sight[View], _: Action) -> Arguments:
    form = sight.form.over(log_boxes(sight.view), picked=tuple(f"asker-{n}" for n in range(EXCHANGES)))
    entries = [
        LogEntry(
            form.number(f"asker-{n}"),
            form[f"question-{n}"],
            form[f"meant-{n}"],
            tuple(form[f"read-{n}-{seat}"] for seat in range(len(sight.view.players))),
        )
        for n in range(EXCHANGES)
    ]
    return {"entries": entries}


def _piles(sight: Sight[View], _: Action) -> Arguments:
    return {"piles": Piles(sight.form.number("fulfilled") or 0, sight.form.number("forgotten") or 0)}


def _verdict(sight: Sight[View], action: Action) -> Arguments:
    return VerdictForm(sight.view, sight.form, action).arguments()


READERS: dict[str, Callable[[Sight[View], Action], Arguments]] = {
    **dict.fromkeys(("get_ready", "decide", "reconsider", "jot"), jottings),
    "medium_leaves": lambda sight, _: {"played": sight.form.number("played")},
    "count_otherwise": _piles,
    "reveal_ghost": _verdict,
    "correct_revelation": _verdict,
    "log_seance": _log,
    "remark": lambda sight, _: sight.form.over({"notes": sight.view.notes}).fields,
}
