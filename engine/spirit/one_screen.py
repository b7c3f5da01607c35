"""Moves that spare a table with one screen some passing. Each is several ordinary moves in one step."""

from collections.abc import Sequence
from random import Random

from engine.errors import VeladaError
from engine.spirit import counting, dealing, experiences, rules
from engine.spirit import facts as f
from engine.spirit.facts import Fact, Piles
from engine.spirit.state import Game, after


def take_floor(game: Game, medium: int) -> list[Fact]:
    """The Spirit has pointed at this Medium, who reads their Requirement beside their two Questions.

    The Spirit need not have met the Ghost yet, unless a Mystic Experience begins with that.
    """
    experience = experiences.played(game)
    if experiences.asks_blind(game) or (experience and game.stage == "ghost"):
        raise VeladaError("not_now")
    facts = dealing.give_floor(after(game, [f.GhostKept()]) if game.stage == "ghost" else game, medium)
    return facts if experience == "bell" else [*facts, *rules.requirements_dealt(game)]


def count(game: Game, piles: Piles) -> list[Fact]:
    """The Mediums show their decisions, as they do with the box, and the table counts them."""
    holders = game.holders()
    if game.stage not in ("answer", "conscience") or game.current.decisions:
        raise VeladaError("not_now")
    if piles not in counting.splits(len(holders)):
        raise VeladaError("spirit_unusual_count")
    ended = dealing.end_answer(game) if game.stage == "answer" else []
    unanimous = () if piles.fulfilled and piles.forgotten else holders
    decided = [f.Decided(seat, not piles.forgotten) for seat in unanimous]
    return experiences.bent(game, [*ended, *decided, *rules.closing(game, piles)])


def count_and_lay_out(game: Game, piles: Piles, rng: Random, undone: Sequence[Fact] = ()) -> list[Fact]:
    facts = count(game, piles)
    return [*facts, *dealing.lay_out(after(game, facts), rng, undone)]


def lays_out_next(game: Game) -> bool:
    """A Mystic Experience may have laid the six Ghosts out already."""
    return len(game.past) + 1 == counting.EXCHANGES and not (game.cards and game.cards.six)
