"""The cards of the built-in Journey. Screens get them only from here, so never one that is still locked."""

from dataclasses import dataclass
from random import Random

from db.decks import spirit as deck
from engine.errors import VeladaError
from engine.spirit import dealing, experiences, requirements
from engine.spirit.cards import Ghost
from engine.spirit.facts import Deal, LevelDrawn
from engine.spirit.journey import Journey


@dataclass(frozen=True)
class Unlocked:
    """What a level holds. Level 0 is the opening card."""

    number: int
    chapter: deck.Chapter
    ghosts: tuple[Ghost, ...]
    experience: str
    helpers: tuple[str, ...]  # new kinds of Requirement

    @property
    def is_last(self) -> bool:
        return self.number == deck.LEVELS


def unlocked(journey: Journey, lang: str) -> list[Unlocked]:
    return [_level(number, lang) for number in range(journey.standing.level + 1)]


def next_level(journey: Journey) -> LevelDrawn:
    level = _level(journey.standing.level + 1, "en")
    return LevelDrawn("", len(level.ghosts), level.experience, len(level.helpers))


def ghosts(journey: Journey, lang: str) -> list[Ghost]:
    """Those that it began with, though Velada may have more by now, and those that its levels brought."""
    first = deck.ghosts(lang)[: journey.start.pile]
    return [*first, *(ghost for level in unlocked(journey, lang) for ghost in level.ghosts)]


def places(journey: Journey, lang: str) -> dict[str, list[Ghost]]:
    """Where each Ghost is. An open game counts for nothing, so this cannot give its Ghost away."""
    pile = {ghost.id: ghost for ghost in ghosts(journey, lang)}
    waiting = journey.standing.bonus_card
    found: dict[str, list[Ghost]] = {
        "bonus": [pile.pop(waiting)] if waiting else [],
        "beyond": [],
        "limbo": [],
    }
    for card, fate in journey.gone.items():
        found[fate].append(pile.pop(card))
    return {"pile": list(pile.values()), **found}


def deal(journey: Journey, lang: str, experience: str, rng: Random, harder: bool = False) -> Deal:
    if experience and experience not in journey.experiences:
        raise VeladaError("journey_no_such_experience")
    pile, themes = places(journey, lang)["pile"], deck.themes() if harder else None
    return dealing.shuffled(f"spirit-{lang}", pile, deck.questions(lang), rng, themes)


def _level(number: int, lang: str) -> Unlocked:
    known = {*requirements.BASE, *(ghost.requirement for ghost in deck.ghosts(lang, number - 1))}
    new = deck.unlocked(lang, number) if number else ()
    helpers = tuple(dict.fromkeys(ghost.requirement for ghost in new if ghost.requirement not in known))
    return Unlocked(number, deck.chapter(lang, number), new, experiences.BY_LEVEL.get(number, ""), helpers)
