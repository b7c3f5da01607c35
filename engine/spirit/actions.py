"""What a viewer may do now in a game of Spirit."""

from collections.abc import Callable, Sequence

from engine.actions import TABLE, Action, Choices, Given, MoveSpec, Viewer, each, listed, unlisted
from engine.spirit import conscience, counting, dealing, levels, one_screen, rules, ways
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
    printed = [game.cards.ghost.level] if game.cards and game.revelation else None
    return {"right_card": _EITHER, "count": count, "level": printed or USUAL_LEVELS}


def _partings(game: Game, given: Given) -> Choices:
    return {"played": rules.partings(game, given["medium"]) or [len(game.past)]}


_WITH_THE_BOX: tuple[MoveSpec[Game], ...] = (
    # After the last Exchange there is no next one, only the Revelation.
    MoveSpec(
        "end_exchange",
        rules.end_exchange,
        lambda game: [{}] if len(game.past) + 1 < counting.EXCHANGES else [],
        _spirit,
    ),
    MoveSpec("end_exchange", rules.end_exchange, _counts, called="count"),
    MoveSpec("begin_revelation", rules.begin_revelation),
    MoveSpec("give_floor", rules.give_floor, _mediums, _spirit),
    MoveSpec("refuse_question", rules.refuse_question, owner=_spirit),
    MoveSpec("reveal_ghost", rules.reveal_ghost, choices=_verdicts, reveals="ghost"),
    MoveSpec(
        "end_exchange",
        rules.end_exchange,
        lambda _: [{"confirmed": True}],
        aside=True,
        called="count_otherwise",
    ),
)

_DEALT: tuple[MoveSpec[Game], ...] = (
    MoveSpec("keep_ghost", dealing.keep_ghost, owner=_spirit),
    MoveSpec("redraw_ghost", dealing.redraw_ghost, owner=_spirit, chance=True, reveals="cards"),
    MoveSpec("give_floor", dealing.give_floor, _mediums, _spirit, reveals="cards"),
    MoveSpec(
        "give_question",
        dealing.give_question,
        lambda _: each(which=range(dealing.QUESTIONS_DRAWN)),
        lambda game, _: game.current.medium,
        reveals="cards",
    ),
    MoveSpec(
        "get_ready", dealing.get_ready, lambda game: each(seat=dealing.unready(game)), _own, together=True
    ),
    MoveSpec("refuse_question", dealing.refuse_question, owner=_spirit, together=True, reveals="cards"),
    MoveSpec("begin_answer", dealing.begin_answer, aside=True, together=True),
    MoveSpec("end_answer", dealing.end_answer, owner=_on_paper(_spirit)),
    MoveSpec("lay_out", dealing.lay_out, owner=_spirit, chance=True, reveals="cards"),
    MoveSpec(
        "choose_ghost",
        dealing.choose_ghost,
        lambda _: each(place=range(counting.DECOYS + 1)),
        _on_paper(_left_of_spirit),
        reveals="level",
    ),
    MoveSpec("unveil", dealing.unveil, owner=_spirit, reveals="ghost"),
    MoveSpec("give_floor", one_screen.take_floor, _mediums, aside=True, called="take_floor", reveals="cards"),
    MoveSpec(
        "end_exchange",
        one_screen.count,
        lambda game: [] if one_screen.lays_out_next(game) else _counts(game),
        aside=True,
        called="count",
    ),
    MoveSpec(
        "lay_out",
        one_screen.count_and_lay_out,
        lambda game: _counts(game) if one_screen.lays_out_next(game) else [],
        aside=True,
        called="count",
        chance=True,
        reveals="cards",
    ),
    MoveSpec("choose_way", ways.choose_way, lambda _: each(way=ways.WAYS), aside=True),
)

_EITHER_WAY: tuple[MoveSpec[Game], ...] = (
    MoveSpec(
        "decide",
        conscience.decide,
        lambda game: each(seat=conscience.undecided(game), fulfilled=_EITHER),
        _own,
        together=True,
    ),
    # Both ways, or the list would tell which was chosen.
    MoveSpec(
        "decide",
        conscience.decide,
        lambda game: each(seat=sorted(game.current.decisions), fulfilled=_EITHER),
        _own,
        aside=True,
        called="reconsider",
        together=True,
    ),
    MoveSpec(
        "jot", conscience.jot, lambda game: each(seat=range(len(game.players))), _own, aside=True, merges=True
    ),
    MoveSpec(
        "medium_leaves", rules.medium_leaves, _mediums, choices=_partings, aside=True, fields={"played": int}
    ),
    MoveSpec(
        "correct_revelation",
        rules.correct_revelation,
        lambda game: [{}] if game.revelation else [],
        choices=_verdicts,
        aside=True,
    ),
    MoveSpec("log_seance", rules.log_seance, blank={"entries": ()}, anyone=True, aside=True, merges=True),
    MoveSpec("remark", rules.remark, blank={"notes": ""}, aside=True, merges=True),
    MoveSpec("record_level", levels.record_level, aside=True, merges=True),
    MoveSpec("draw_level", levels.draw_level, aside=True, reveals="chapter"),
    MoveSpec("abandon", rules.abandon, aside=True, reveals="story"),
    MoveSpec("reveal_ghost", rules.reveal_at_once, unlisted),
    MoveSpec("put_back_level", levels.put_back_level, unlisted),
)

MOVES = (*_WITH_THE_BOX, *_DEALT, *_EITHER_WAY)
