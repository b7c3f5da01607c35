"""What each player settles behind their screen, all at once. It is the same with the box and without."""

from collections.abc import Mapping
from types import MappingProxyType

from engine.errors import VeladaError
from engine.seats import check_seat
from engine.spirit import facts as f
from engine.spirit import rules
from engine.spirit.experiences import bent
from engine.spirit.facts import Fact
from engine.spirit.state import Game, after
from engine.text import TITLE, clean

Jottings = Mapping[int, str]  # by Exchange, from 0
NOTHING: Jottings = MappingProxyType({})


def decide(game: Game, seat: int, fulfilled: bool, jottings: Jottings = NOTHING) -> list[Fact]:
    """A Requirement goes to Listening or to Forgetting. The last one ends the Exchange."""
    rules.during(game, "exchanges")
    if game.stage not in (None, "conscience") or seat not in game.holders():
        raise VeladaError("not_now")
    facts: list[Fact] = [*jotted(game, seat, jottings), f.Decided(seat, fulfilled)]
    return bent(game, [*facts, *rules.settling(after(game, facts))])


def undecided(game: Game) -> tuple[int, ...]:
    return tuple(seat for seat in game.holders() if seat not in game.current.decisions)


def jot(game: Game, seat: int, jottings: Jottings = NOTHING) -> list[Fact]:
    """Until the verdict, an earlier Exchange can still be written of."""
    rules.during(game, "exchanges", "revelation")
    if not open_to_jot(game, check_seat(seat, len(game.players))):
        raise VeladaError("not_now")
    return jotted(game, seat, jottings)


def open_to_jot(game: Game, seat: int) -> range:
    """The Exchanges in which this seat has had something to mean, or to read."""
    now = game.current
    reached = not game.cards or (now.question is not None if seat == game.spirit else now.begun)
    return range(min(len(game.past) + reached, len(game.exchanges), game.left.get(seat, len(game.exchanges))))


def jotted(game: Game, seat: int, jottings: Jottings) -> list[Fact]:
    if not set(jottings) <= set(open_to_jot(game, seat)):
        raise VeladaError("not_now")
    texts = {number: clean(text, TITLE) for number, text in jottings.items()}
    return [
        f.Jotted(seat, number, text)
        for number, text in texts.items()
        if text != game.exchanges[number].jottings.get(seat, "")
    ]
