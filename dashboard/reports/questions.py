"""A file's questions in words, for the pages and the commands."""

from dashboard.reports.file_notes import changes, named
from dashboard.shell.i18n import explain, listed, long_date, t
from db.archive.names import NEW
from db.formats.answers import Answers, Question
from db.formats.record import Play

ASKED = 12  # of one kind at a time


def due(answers: Answers) -> dict[str, list[Question]]:
    """By kind. A row that cannot be read waits for the other open questions, which may settle it."""
    kinds: dict[str, list[Question]] = {}
    for question in answers.asked.values():
        kinds.setdefault(question.kind, []).append(question)
    if {"skip"} < {question.kind for question in answers.unanswered()}:
        del kinds["skip"]
    return kinds


def wording(question: Question) -> str:
    about = dict(question.about)
    if pair := about.get("pair"):
        return "\n".join([t("data.ask.same", game=summary(pair.game)), *changes(pair.game, pair.stated)])
    if cause := about.get("cause"):
        return explain(cause)
    return t(f"data.ask.{question.kind}", subject=question.subject, **about)


def label(question: Question, option: str) -> str:
    match question.kind:
        case "player":
            return t("data.answer.new") if option == NEW else option
        case "dates":
            return f"{long_date(question.about['days'][option])} ({t(f'data.first.{option}')})"
        case "encoding":
            return f"{question.about[option]} ({t(f'data.encoding.{option}')})"
        case "same" | "skip":
            return t(f"data.answer.{option}")
    return named(option)


def summary(play: Play) -> str:
    score = [] if play.score is None else [str(play.score)]
    parts = [
        long_date(play.date),
        play.game.title(),
        t(f"result.{play.result}"),
        *score,
        listed(play.players),
    ]
    return " · ".join(parts)
