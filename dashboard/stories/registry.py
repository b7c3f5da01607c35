"""How each game is put into words. It has an entry for each of `GAME_TYPES`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from dashboard.stories import espinas, outcome, progress, spirit, title_ideas
from dashboard.stories.tale import Tale
from db.archive.history import Entry
from db.sqlite.tables import ResultRow


@dataclass(frozen=True)
class StoryType:
    tale: Callable[[Any, str, str], Tale]  # from the game's state, the kicker and the title
    title_ideas: Callable[[Entry], Iterable[str]]
    details: Callable[[ResultRow], str]
    progress: Callable[[Any], str]  # of an unfinished game
    editor: str  # the play screen's panel in which the story is written


STORY_TYPES = {
    "espinas": StoryType(
        espinas.tale,
        title_ideas.of_espinas,
        lambda row: outcome.toll(row.resolved, row.thorns, row.dead),
        progress.of_espinas,
        editor="write",
    ),
    "spirit": StoryType(
        spirit.tale,
        title_ideas.of_spirit,
        lambda row: outcome.conditions(row.right_card, row.listening, row.level),
        progress.of_spirit,
        editor="log",
    ),
}
