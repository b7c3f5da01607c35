"""A file's questions and columns on a page. The answers are kept under the id of the file or the form."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import streamlit as st
from markupsafe import Markup

from dashboard.reports.file_notes import named
from dashboard.reports.questions import ASKED, due, label, wording
from dashboard.shell import ui
from dashboard.shell.i18n import explain, t
from db.archive import imports
from db.formats.answers import Answers, Question
from db.formats.columns import IGNORE
from engine.errors import VeladaError
from engine.text import name_key

T = TypeVar("T")


def answers(id: str) -> Answers:
    return imports.answers(ui.store(), st.session_state.setdefault(f"answers-{id}", {}))


def box(id: str, kind: str, subject: str, value: str | bool | None, widget: str = "") -> dict[str, Any]:
    """The arguments of a widget that shows this value, and gives an answer when it is changed."""
    key = f"answer-{widget}-{id}-{kind}-{subject}"
    st.session_state[key] = value

    def give() -> None:
        # An emptied widget takes its answer back. A checkbox says yes, skip it, by losing its tick.
        now = st.session_state[key]
        answer = "yes" * (not now) if isinstance(now, bool) else now or ""
        st.session_state[f"answers-{id}"][kind, name_key(subject)] = answer

    return {"key": key, "on_change": give}


def read(reader: Callable[[], T], answers: Answers, id: str) -> T | None:
    """What the reader returns, or None while it refuses. Either way, its questions are drawn."""
    outcome = None
    try:
        outcome = reader()
    except VeladaError as error:
        if not answers.unanswered():
            ui.notice(f"{explain(error)}\n{t('data.added_none')}")
    questions(answers, id)
    return outcome


def questions(answers: Answers, id: str) -> None:
    """Answered ones stay, to be changed. What was assumed or remembered is folded away."""
    folded = []
    for kind, asked in due(answers).items():
        given = {subject for its_kind, subject in answers.given if its_kind == kind}
        folded += [each for each in asked if each.answer and given.isdisjoint(("", name_key(each.subject)))]
        asked = [each for each in asked if not each.answer or given & {"", name_key(each.subject)}]
        if asked[1:] and kind in ("same", "result"):
            options = {option: label(each, option) for each in asked for option in each.options}
            chosen = box(id, kind, "", answers.get(kind))
            ui.choice(t("data.for_all", n=len(asked)), options, required=True, **chosen)
        shown = ASKED + len(given)
        for question in asked[:shown]:
            _ask(question, id)
        if asked[shown:]:
            ui.say(t("data.more_questions", n=len(asked) - shown), "quiet")
    if folded:
        with st.expander(t("data.assumed")):
            for question in folded[: 4 * ASKED]:
                _ask(question, id)


def _ask(question: Question, id: str) -> None:
    text, options = wording(question), {option: label(question, option) for option in question.options}
    with st.container(key=f"question-{question.kind}-{question.subject}"):
        ui.say(text, "plain" if question.answer else "warning")
        chosen = box(id, question.kind, question.subject, question.answer)
        ui.choice(ui.literal(text), options, label_visibility="collapsed", **chosen)


def columns(answers: Answers, id: str, fields: Iterable[str]) -> None:
    """The sheet's first rows, with a selector above each column."""
    options, prompt = {name: named(name) for name in (IGNORE, *fields)}, t("data.choose_field")
    with ui.row("import-columns"):
        for title, (name, cells) in answers.columns.items():
            with st.container():
                chosen = box(id, "column", title, name or None, "selector")
                ui.select(ui.literal(title), options, index=None, placeholder=prompt, **chosen)
                items = Markup().join(Markup("<li>{}</li>").format(cell or "—") for cell in cells)
                ui.html(Markup('<ul class="first-cells">{}</ul>').format(items))
