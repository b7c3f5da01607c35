"""Labelled recollections of one-line notes, and how a game answers them."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

from engine.espinas.exploration import tell_scene
from engine.espinas.regression import make_statement, name_time
from engine.espinas.replay import after
from engine.text import fold
from tests.engine.espinas.night import ANA, CAST, Night

PLAYERS = ("Ana", "Bruno", "Chloé", "Dani")
ALLOWED = {"yes": (True, None), "no": (False, None), "part": (False, None), "unknown": (None,)}
LINES = (
    "Nieves, {location}, {event}",
    "{event}, {location}, Ana",
    "{location}: nieves, {event}",
    "Nieves {location} {event}",
)


@dataclass(frozen=True)
class Case:
    """The columns of a file of notes. A label is one of ALLOWED."""

    lang: str
    note: str
    location: str
    event: str
    location_right: str
    event_right: str


@cache
def cases(name):
    """Three for each note: recalled well, recalled in part, and confused with another."""
    text, rng, found = Path(__file__).with_name(f"{name}.txt").read_text("utf-8"), Random(0), []
    sections = re.split(r"^\[(\w+)\]\n", text, flags=re.MULTILINE)[1:]
    for lang, section in zip(sections[::2], sections[1::2], strict=True):
        rows = [line.split(" | ") for line in section.splitlines()]
        for row in rows:
            places, events = (_recollections(row, column, rows, rng) for column in (1, 2))
            for (location, placed), (event, told) in zip(places, events, strict=True):
                found.append(Case(lang, row[0], location, event, placed, told))
    return found


def independent():
    """Notes written apart from the lists and the rules, which are never tuned on them."""
    with Path(__file__).with_name("independent.tsv").open(encoding="utf-8", newline="") as rows:
        return [Case(**row) for row in csv.DictReader(rows, delimiter="\t")]


def _recollections(row, column, rows, rng):
    own = _long_words(" ".join(row))
    strangers = [
        other[column] for other in rows if other[column] != "-" and not own & _long_words(other[column])
    ]
    if row[column] == "-":
        return [(said, "unknown") for said in rng.sample(strangers, 3)]
    near = row[column + 2]
    return [
        (row[column], "yes"),
        (near.lstrip("!"), "no" if near.startswith("!") else "part"),
        (rng.choice(strangers), "no"),
    ]


def _long_words(text):
    return set(re.findall(r"\w{4,}", fold(text)))


@cache
def _recalling(lang):
    night = Night(mode="easy", lang=lang, characters=CAST[:4])
    while night.game.stage == "exploration":
        night.do(tell_scene, ANA)
    return replace(night.do(name_time, "01:00").game, players=PLAYERS)


def verdicts(lang, scene, **said):
    """What a game answers of the Location and of the Event: True, False, or None for the verifier."""
    game = _recalling(lang)
    game = replace(game, scenes=(scene, *game.scenes[1:]))
    attempt = after(game, make_statement(game, **said)).regression.attempts[-1]
    return attempt.answer("location"), attempt.answer("event")


def noted(note, flipped=()):
    return replace(_recalling("en").scenes[0], note=note, flipped=flipped)


def answers(case, line=""):
    """Each detail's label and answer. `line` is how to put the statement in one line."""
    details = {"location": case.location, "event": case.event}
    said = {"line": line.format(**details)} if line else details
    given = verdicts(case.lang, noted(case.note), protagonist=ANA, **said)
    return list(zip((case.location_right, case.event_right), given, strict=True))


def shares(labelled):
    """Of clear details, those settled rightly. Of all, those with an answer that the label does not allow."""
    count = Counter(labelled)
    clear = sum(number for (label, _), number in count.items() if label in ("yes", "no"))
    wrong = sum(number for (label, answer), number in count.items() if answer not in ALLOWED[label])
    return (count["yes", True] + count["no", False]) / clear, wrong / count.total()
