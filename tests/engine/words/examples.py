"""The labelled examples in this folder, for the tests and the benchmark."""

import tomllib
from pathlib import Path

ALLOWED = {"yes": {"yes"}, "vote": {"vote"}, "no": {"no"}, "doubt": {"vote", "no"}}


def _file(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


STORIES = [story | {"text": " ".join(story["text"].split())} for story in _file("narrations")["stories"]]
HEAPS = _file("narrations")["heaps"]


def synonyms(kind):
    """Rows of language, key and statement, for "near" or "related"."""
    return [
        (lang, *(cell.strip() for cell in pair.split("/")))
        for lang, pairs in _file("synonyms")[kind].items()
        for pair in " ".join(pairs.split()).split(",")
    ]


def statements():
    """Rows of rule, label, language, key and statement."""
    rules = _file("statements")
    return [
        (rule, label, *(cell.strip() for cell in line.split("|")))
        for rule, labels in rules.items()
        for label, lines in labels.items()
        for line in lines.splitlines()
    ]
