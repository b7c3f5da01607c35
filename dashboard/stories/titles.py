"""How an ended game is headed, in its story and in the history: its title and the lines round it."""

from dashboard.shell.i18n import long_date, t
from dashboard.stories.outcome import board_name
from dashboard.stories.registry import STORY_TYPES
from dashboard.stories.tale import dotted
from dashboard.stories.title_ideas import SUGGESTED
from db.archive.history import Entry
from engine.text import TITLE


def title(entry: Entry) -> str:
    return given(entry) or next(iter(suggestions(entry)), "") or dated(entry)


def given(entry: Entry) -> str:
    return entry.outcome.title or entry.outcome.ghost


def dated(entry: Entry) -> str:
    """For a game of which too little is known to do better."""
    return t(f"tale.untitled.{entry.kind}", day=long_date(entry.day))


def suggestions(entry: Entry) -> list[str]:
    """The best first. They turn with the game's number, so that two like games in a row differ."""
    ideas = STORY_TYPES[entry.kind].title_ideas(entry)
    return [each for each in dict.fromkeys(ideas) if len(each) <= TITLE][:SUGGESTED]


def kicker(entry: Entry) -> str:
    """The line above a title."""
    setting = entry.journey or board_name(entry.outcome.mode, entry.outcome.starter)
    return dotted(t(f"page.{entry.kind}"), setting, day(entry))


def day(entry: Entry) -> str:
    """Unless the title already holds it."""
    return "" if title(entry) == dated(entry) else long_date(entry.day)


def details(entry: Entry) -> str:
    """The counts that decided the game."""
    return STORY_TYPES[entry.kind].details(entry.outcome)
