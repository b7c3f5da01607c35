"""How each game is put into words once it has ended. It has an entry for each of `GAME_TYPES`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from dashboard.stories import espinas, outcome, spirit, title_ideas
from dashboard.stories.tale import Tale
from db.archive.history import Entry
from db.sqlite.tables import ResultRow


@dataclass(frozen=True)
class StoryType:
    tale: Callable[[Any, Entry, str, str], Tale]  # from the game's state, its entry, the kicker and the title
    title_ideas: Callable[[Entry], Iterable[str]]
    details: Callable[[ResultRow], str]
    polishable: bool = False  # its play screen has a form for rewriting the story


STORY_TYPES = {
    "espinas": StoryType(
        espinas.tale,
        title_ideas.of_espinas,
        lambda row: outcome.toll(row.resolved, row.thorns, row.dead),
        polishable=True,
    ),
    "spirit": StoryType(
        spirit.tale,
        title_ideas.of_spirit,
        lambda row: outcome.conditions(row.right_card, row.listening, row.level),
    ),
}
