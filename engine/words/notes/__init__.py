"""A Scene's note as its key, and a statement in one line."""

from collections.abc import Iterable, Sequence

from engine.text import STORY, clean
from engine.words.notes.judging import BY_NOTE, judge_note, key_text
from engine.words.notes.lines import judge_line, read_line
from engine.words.notes.marks import Piece, marked, without_names
from engine.words.notes.names import find_protagonist
from engine.words.notes.reading import PARTS, NoteWord, Part, Reading, read_note

__all__ = [
    "BY_NOTE",
    "PARTS",
    "NoteWord",
    "Part",
    "Piece",
    "Reading",
    "find_protagonist",
    "judge_line",
    "judge_note",
    "key_text",
    "marked",
    "note_words",
    "read_line",
    "read_note",
    "without_names",
]


def note_words(note: str, lang: str, names: Sequence[str], flipped: Iterable[str] = ()) -> list[NoteWord]:
    """The note's words in order. `flipped` are the ids of those that the narrator added or removed."""
    return read_note(clean(note, STORY), lang, tuple(names), tuple(flipped)).words()
