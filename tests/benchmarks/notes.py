"""Statements against one-line notes: `python -m tests.benchmarks.notes`."""

import time
from statistics import median

from engine.text import LANGUAGES
from engine.words import check
from engine.words.notes import note_words
from tests.engine.words.notes.cases import LINES, PLAYERS, answers, cases, independent, shares


def figures(name, labelled):
    """Each statement is given in two boxes, and then in one line in each of several orders."""
    for lang in LANGUAGES:
        own = [case for case in labelled if case.lang == lang]
        apart = shares([detail for case in own for detail in answers(case)])
        in_a_line = shares([detail for case in own for line in LINES for detail in answers(case, line)])
        columns = " | ".join(
            f"{settled:.1%} settled, {wrong:.1%} wrong" for settled, wrong in (apart, in_a_line)
        )
        print(f"| {name} | {lang} | {len({case.note for case in own})} | {columns} |")


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def cost():
    """Each text is new to its reader, since an added word defeats the caches of whole texts."""
    recalled = [case for case in cases("held_out") if case.event_right == "yes"]
    reading = [seconds(note_words, f"{case.note} again", case.lang, PLAYERS) for case in recalled]
    checking = [seconds(check, case.event, f"{case.note} now", case.lang) for case in recalled]
    print(f"\nReading a note takes {median(reading) / median(checking):.1f} of the time of checking a card.")


def report():
    print("\n| Notes | Language | Count | In two boxes | In one line |\n|---|---|---|---|---|")
    for name in ("tuning", "held_out"):
        figures(name, cases(name))
    figures("independent", independent())
    cost()


if __name__ == "__main__":
    report()
