"""The Ghosts and Questions of a group's own deck."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle

from db.decks.spirit import is_drawn
from engine.errors import VeladaError
from engine.spirit import requirements
from engine.spirit.cards import Ghost, Question
from engine.text import LINE, TITLE, clean, clean_name

LISTENING_LEVELS = range(1, 6)
USUAL_LEVEL = 3


def tidy(card: Ghost | Question) -> Ghost | Question:
    """The card within its limits. A Ghost may leave its Requirement and its level to Velada."""
    card = replace(card, id=clean_name(card.id, TITLE), text=clean(card.text, LINE))
    if isinstance(card, Question):
        return card
    if card.requirement and card.requirement not in requirements.KINDS:
        raise VeladaError("not_one_of", value=card.requirement, options=", ".join(requirements.BASE))
    card = replace(card, level=card.level or USUAL_LEVEL)
    if card.level not in LISTENING_LEVELS:
        raise VeladaError("not_one_of", value=card.level, options=", ".join(map(str, LISTENING_LEVELS)))
    return replace(card, title=clean_name(card.title, TITLE), vision=clean(card.vision, LINE))


def piles(cards: Iterable[object]) -> tuple[list[Ghost], list[Question]]:
    """A deck's cards as a game needs them: each with an id of its own, and each Ghost with a Requirement.

    An id chooses a picture, so a Ghost keeps its id only while that picture is still its Vision.
    """
    ghosts: dict[str, Ghost] = {}
    questions, spare = [], cycle(requirements.BASE)
    for number, card in enumerate(cards, 1):
        if isinstance(card, Ghost):
            name = card.id if is_drawn(card) and card.id not in ghosts else f"own-{number}"
            ghosts[name] = replace(card, id=name, requirement=card.requirement or next(spare))
        elif isinstance(card, Question):
            questions.append(replace(card, id=f"own-{number}"))
    return list(ghosts.values()), questions
