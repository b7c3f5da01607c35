"""What the commands that read and write sheets share: the options that answer questions, and `--output`."""

import argparse
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from dashboard.shell.i18n import t
from db.formats.answers import Answers, Question
from engine.errors import VeladaError
from engine.text import name_key

T = TypeVar("T")

# The answers whose option is not `--KIND "SUBJECT=ANSWER"`. Those with none need only be left as they are.
_FLAGS = {
    "same": {"update": "--update", "add": "--lookalikes"},
    "zeros": {"yes": "--keep-zeros"},
    "deleted": {"yes": "--deleted"},
}
_FOR_ALL = {"player": ("new",), "result": ("won", "lost")}


def add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--encoding", metavar="NAME", help="such as cp1252, mac_roman or cp850")
    add_answer(parser, "column", "HEADER=FIELD", "what a column holds, or ignore")
    add_answer(parser, "word", "WORD=VALUE", "what a word in a cell means")


def add_answer(parser: argparse.ArgumentParser, kind: str, form: str, about: str) -> None:
    parser.add_argument(f"--{kind}", metavar=form, action="append", help=about)


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="write this file instead of printing")


def read(args: argparse.Namespace, limit: int, reader: Callable[[bytes, Answers], T]) -> tuple[T, Answers]:
    """What the reader makes of the file. A refusal lists the questions that would settle it."""
    from db.archive import imports
    from db.formats.files import read_bytes
    from db.sqlite.folder import data_folder
    from db.sqlite.store import Store

    data, said = read_bytes(args.file, limit), vars(args)
    whole = ("encoding", "dates", "game", "zeros", "deleted")
    given = {(kind, ""): said[kind] for kind in whole if said.get(kind)}
    for kind in ("column", "word", "player", "result", "skip"):
        for subject, _, answer in (each.rpartition("=") for each in said.get(kind) or ()):
            if not subject.strip() and answer not in _FOR_ALL.get(kind, ()):
                raise VeladaError("answer_needs_subject", option=f"--{kind}", answer=answer[:40])
            given[kind, name_key(subject)] = answer.strip()
    answers = imports.answers(Store(), given) if data_folder().exists() else Answers(given)
    try:
        return reader(data, answers), answers
    except VeladaError as error:
        if not answers.unanswered():
            raise
        raise VeladaError("with_questions", cause=error, questions="\n".join(questions(answers))) from None


def questions(answers: Answers) -> Iterator[str]:
    """Each with the options that answer it."""
    from dashboard.reports.questions import ASKED, due, label, wording

    for kind, asked in due(answers).items():
        # The report already lists the former names that were assumed.
        asked = [each for each in asked if not (each.answered or (each.answer and kind == "player"))]
        for question in asked[:ASKED]:
            if kind == "encoding" and question.answer:
                yield t("data.read_as_windows", words=question.about[question.answer])
                continue
            yield wording(question)
            if question.answer:
                yield t("data.assumed_answer", answer=label(question, question.answer))
            flags = _FLAGS.get(kind) or {each: _option(question, each) for each in question.options}
            others = (each for each in question.options if each in flags and each != question.answer)
            yield from (f"  {flags[each]:<28}  {label(question, each)}" for each in others)
        if asked[ASKED:]:
            yield t("data.more_questions", n=len(asked) - ASKED)


def _option(question: Question, answer: str) -> str:
    value = question.subject + f"={answer}" * (question.kind != "skip")
    return f'--{question.kind} "{value}"' if question.subject else f"--{question.kind} {answer}"


def write(text: str, path: Path | None) -> None:
    """The same UTF-8 either way. Some shells change the encoding of what they redirect."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="\n")  # Windows would change the line breaks inside notes
        sys.stdout.write(text)
        return
    try:
        if path.is_file() and b"\0\0" in path.read_bytes():  # such as a database or a workbook
            raise VeladaError("output_would_overwrite", path=path)
        path.write_bytes(text.encode())
    except OSError as error:
        raise VeladaError("output_unwritable", path=path, cause=error.strerror) from None
