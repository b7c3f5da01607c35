"""What a viewer may do now in a game of Spirit."""

from collections.abc import Sequence

from engine.actions import TABLE, Action, Choices, Given, Offer, Viewer, each, listed
from engine.spirit import counting, levels, rules
from engine.spirit.state import Game

USUAL_LEVELS = range(10)


def actions(game: Game, viewer: Viewer = TABLE, *names: str) -> list[Action]:
    """All of them, or those of these names. One that cannot be done carries its refusal."""
    return listed(_OFFERS, game, viewer, names)


def _spirit(game: Game, _: Given) -> Viewer:
    return game.spirit


def _counts(game: Game) -> Sequence[Given]:
    return each(piles=counting.splits(counting.requirements_in_an_exchange(len(game.players))))


def _verdicts(game: Game, _: Given) -> Choices:
    count = counting.possible_values(len(game.players), game.bonus)
    return {"right_card": (True, False), "count": count, "level": USUAL_LEVELS}


_OFFERS: tuple[Offer[Game], ...] = (
    # After the last Exchange there is no next one, only the Revelation.
    Offer(rules.end_exchange, lambda game: [{}] if len(game.past) + 1 < counting.EXCHANGES else []),
    Offer(rules.end_exchange, _counts, called="count"),
    Offer(rules.begin_revelation),
    Offer(rules.give_floor, lambda game: each(medium=game.mediums), _spirit),
    Offer(rules.refuse_question, owner=_spirit),
    Offer(rules.reveal_ghost, choices=_verdicts),
    Offer(rules.end_exchange, lambda _: [{"confirmed": True}], aside=True, called="count_otherwise"),
    Offer(
        rules.correct_revelation, lambda game: [{}] if game.revelation else [], choices=_verdicts, aside=True
    ),
    Offer(rules.log_seance, blank={"entries": ()}, aside=True),
    Offer(rules.remark, blank={"notes": ""}, aside=True),
    Offer(levels.record_level, aside=True),
    Offer(rules.abandon, aside=True),
)
