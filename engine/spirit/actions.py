"""What a viewer may do now in a game of Spirit."""

from collections.abc import Callable, Sequence

from engine.actions import TABLE, Action, Choices, Given, Offer, Viewer, each, listed
from engine.spirit import conscience, counting, dealing, levels, rules, ways
from engine.spirit.state import Game

USUAL_LEVELS = range(10)
_EITHER = (True, False)


def actions(game: Game, viewer: Viewer = TABLE, *names: str) -> list[Action]:
    """All of them, or those of these names. One that cannot be done carries its refusal."""
    return listed((*(_DEALT if game.cards else _WITH_THE_BOX), *_EITHER_WAY), game, viewer, names)


def _spirit(game: Game, _: Given) -> Viewer:
    return game.spirit


def _own(_: Game, given: Given) -> Viewer:
    return int(given["seat"])


def _left_of_spirit(game: Game, _: Given) -> Viewer:
    return game.left_of_spirit


def _on_paper(owner: Callable[[Game, Given], Viewer]) -> Callable[[Game, Given], Viewer]:
    """On a screen it is a lifted finger that makes this move, and no seat's button."""
    return lambda game, given: TABLE if ways.fingers(game) else owner(game, given)


def _mediums(game: Game) -> Sequence[Given]:
    return each(medium=game.present)


def _counts(game: Game) -> Sequence[Given]:
    return each(piles=counting.splits(len(game.holders())))


def _verdicts(game: Game, _: Given) -> Choices:
    count = counting.possible_values(game.requirements, game.bonus)
    return {"right_card": _EITHER, "count": count, "level": USUAL_LEVELS}


def _partings(game: Game, given: Given) -> Choices:
    return {"played": rules.partings(game, given["medium"]) or [len(game.past)]}


_WITH_THE_BOX: tuple[Offer[Game], ...] = (
    # After the last Exchange there is no next one, only the Revelation.
    Offer(rules.end_exchange, lambda game: [{}] if len(game.past) + 1 < counting.EXCHANGES else [], _spirit),
    Offer(rules.end_exchange, _counts, called="count"),
    Offer(rules.begin_revelation),
    Offer(rules.give_floor, _mediums, _spirit),
    Offer(rules.refuse_question, owner=_spirit),
    Offer(rules.reveal_ghost, choices=_verdicts),
    Offer(rules.end_exchange, lambda _: [{"confirmed": True}], aside=True, called="count_otherwise"),
)

_DEALT: tuple[Offer[Game], ...] = (
    Offer(dealing.keep_ghost, owner=_spirit),
    Offer(dealing.redraw_ghost, owner=_spirit, chance=True),
    Offer(dealing.give_floor, _mediums, _spirit),
    Offer(
        dealing.give_question,
        lambda _: each(which=range(dealing.QUESTIONS_DRAWN)),
        lambda game, _: game.current.medium,
    ),
    Offer(dealing.get_ready, lambda game: each(seat=dealing.unready(game)), _own, together=True),
    Offer(dealing.refuse_question, owner=_spirit, together=True),
    Offer(dealing.begin_answer, aside=True, together=True),
    Offer(dealing.end_answer, owner=_on_paper(_spirit)),
    Offer(dealing.lay_out, owner=_spirit, chance=True),
    Offer(dealing.choose_ghost, lambda _: each(place=range(counting.DECOYS + 1)), _on_paper(_left_of_spirit)),
    Offer(dealing.unveil, owner=_spirit),
    Offer(ways.choose_way, lambda _: each(way=ways.WAYS), aside=True),
)

_EITHER_WAY: tuple[Offer[Game], ...] = (
    Offer(
        conscience.decide,
        lambda game: each(seat=conscience.undecided(game), fulfilled=_EITHER),
        _own,
        together=True,
    ),
    # Both ways, or the list would tell which was chosen.
    Offer(
        conscience.decide,
        lambda game: each(seat=sorted(game.current.decisions), fulfilled=_EITHER),
        _own,
        aside=True,
        called="reconsider",
        together=True,
    ),
    Offer(conscience.jot, lambda game: each(seat=range(len(game.players))), _own, aside=True),
    Offer(rules.medium_leaves, _mediums, choices=_partings, aside=True),
    Offer(
        rules.correct_revelation, lambda game: [{}] if game.revelation else [], choices=_verdicts, aside=True
    ),
    Offer(rules.log_seance, blank={"entries": ()}, aside=True),
    Offer(rules.remark, blank={"notes": ""}, aside=True),
    Offer(levels.record_level, aside=True),
    Offer(levels.draw_level, aside=True),
    Offer(rules.abandon, aside=True),
)
