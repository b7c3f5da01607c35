"""Spirit at the table: its panels, its errands, and what its templates may call."""

from collections.abc import Collection

from dashboard.reports.journey_changes import journey_changes
from dashboard.shell.i18n import explain, t
from dashboard.table import errands, keepsakes
from dashboard.table.host import Done, Host, Notice, Sight
from dashboard.table.spirit import forms, journey, verdict
from db.games.spirit import SPIRIT
from engine.errors import VeladaError
from engine.spirit import counting
from engine.spirit.actions import actions
from engine.spirit.answer import advise
from engine.spirit.view import View, view


def _panels(seen: View) -> Collection[str]:
    if seen.phase != "ended":
        return ("rules", "abandon", *(("answer", "counts") if seen.phase == "exchanges" else ()))
    judged = ("correct", *(["level"] if seen.journey else [])) if seen.revelation else ()
    return ("rules", "log", "remark", "delete", *judged)


def _check_answer(sight: Sight[View], _: str) -> Done:
    """Nothing is stored, and the advice takes itself off the screen."""
    try:
        advice = advise(sight.form["answer"], sight.form["card-words"], sight.view.lang)
    except VeladaError as error:  # it may quote what was typed, so it is wiped like any advice
        return Done(Notice(explain(error), "warning fleeting"), stays=True)
    fine = advice.one_word and (advice.kinship is None or advice.kinship.verdict == "clear")
    # Good news about its length must not open a warning about its family.
    lines = [t("spirit.answer.one_word")] if fine else []
    lines += [] if advice.one_word else [t("spirit.answer.several_words")]
    if advice.kinship:
        lines.append(t(f"spirit.answer.{advice.kinship.verdict}", word=advice.kinship.word))
    lines += [] if fine else [t("spirit.answer.your_call")]
    return Done(Notice(" ".join(lines), "done fleeting" if fine else "warning fleeting"), stays=True)


def _delete(sight: Sight[View], _: str) -> Done:
    return errands.delete(sight, f"/journey?id={sight.view.journey}" if sight.view.journey else "/")


SPIRIT_TABLE = Host[View](
    SPIRIT,
    lambda game, viewer, _: view(game, viewer),
    actions,
    _panels,
    secrets=("answer",),
    readers=forms.READERS | journey.READERS,
    writings=("log_seance", "remark", "record_level"),
    errands={"answer": _check_answer, "delete": _delete},
    guest_errands=("answer",),
    retyped=verdict.retyped,
    helpers={
        "counting": counting,
        **journey.HELPERS,
        "log_boxes": forms.log_boxes,
        "VerdictForm": verdict.VerdictForm,
        "journey_changes": journey_changes,
        "load_lexicon": errands.load_lexicon,
        "keepsakes": keepsakes.of_game,
    },
)
