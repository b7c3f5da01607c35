"""The labelled statements of statements.toml, for the tests and the benchmark."""

import tomllib
from pathlib import Path

ALLOWED = {"yes": {"yes"}, "vote": {"vote"}, "no": {"no"}, "doubt": {"vote", "no"}}


def statements():
    """Rows of rule, label, language, key and statement."""
    rules = tomllib.loads(Path(__file__).with_name("statements.toml").read_text(encoding="utf-8"))
    return [
        (rule, label, *(cell.strip() for cell in line.split("|")))
        for rule, labels in rules.items()
        for label, lines in labels.items()
        for line in lines.splitlines()
    ]
