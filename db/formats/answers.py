"""The questions that a file raises, and their answers. A page and a command put the same ones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.text import name_key


@dataclass(frozen=True)
class Question:
    kind: str  # such as "word"
    subject: str  # such as "Réussite"
    options: tuple[str, ...]
    answer: str | None
    answered: bool  # False if its answer is only the usual one
    about: Mapping[str, Any]  # what its text needs


@dataclass
class Answers:
    """Goes along with one reading of a file, and still holds its questions if the file is refused."""

    given: Mapping[tuple[str, str], str] = field(default_factory=dict)  # by kind, and the subject's name key
    remembered: Mapping[tuple[str, str, str], str] = field(default_factory=dict)  # by scope, and the same
    file: str = ""  # the scope of the answers that hold for this very file only
    asked: dict[tuple[str, str], Question] = field(default_factory=dict)
    learnt: dict[tuple[str, str, str], str] = field(default_factory=dict)  # to remember once it is imported
    columns: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # by title: field, first cells

    def get(self, kind: str, subject: str = "", scope: str = "") -> str | None:
        """An answer with no subject stands for all of its kind. One with no scope is not remembered."""
        key = kind, name_key(subject)
        given = self.given.get(key) or self.given.get((kind, ""))
        if given and scope:
            self.learnt[scope, *key] = given
        return given or self.remembered.get((scope, *key))

    def ask(
        self, kind: str, subject: str, options: Iterable[str], scope: str = "", usual: str = "", **about: Any
    ) -> str | None:
        """The answer, or else the usual one. None while the question is open."""
        options, answer = tuple(options), self.get(kind, subject, scope)
        answered = answer in options
        question = Question(kind, subject, options, answer if answered else usual or None, answered, about)
        self.asked.setdefault((kind, name_key(subject)), question)
        return question.answer

    def unanswered(self) -> list[Question]:
        return [question for question in self.asked.values() if not question.answer]
