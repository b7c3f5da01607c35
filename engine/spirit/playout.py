"""Legal moves at random, for the property tests and for simulated games. The words are model-written."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from engine.actions import Action, allowed
from engine.spirit import counting
from engine.spirit.actions import actions
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.levels import record_level
from engine.spirit.state import Game

# None of this is the publisher's text.
_GHOSTS = ("The ferryman", "The bride", "The clockmaker", "The twins", "The lamplighter", "The diver")
_PLACES = ("of the marsh", "in grey", "of the north stair", "with no shoes", "at the window", "of Ash Lane")
_EXCHANGES = (
    ("Where were you happiest?", "orchard"),
    ("What did you leave behind?", "letters"),
    ("What do you hear at night?", "bells"),
    ("Who is waiting for you?", "sister"),
    ("What were your hands holding?", "lantern"),
    ("What frightens you still?", "water"),
    ("What would you ask for?", "pardon"),
)
_CHAPTERS = (
    "The candle leaned towards a door that nobody had opened.",
    "Something else was spelling between our letters, and it knew our names.",
    "We dreamt the same shore, and each of us woke with wet sleeves.",
    "The last page was already signed, in a hand very like our own.",
    "The clock downstairs has had no pendulum for years.",
)
_EXPERIENCES = ("Eyes closed", "Left hands only", "One candle")


def random_move(game: Game, rng: Random) -> partial[Sequence[Any]] | None:
    listed = allowed(actions(game))

    def some(name: str) -> list[Action]:
        return [action for action in listed if action.name == name]

    if game.phase == "ended":
        untold = game.revelation and not game.log
        return some("log_seance")[0].move(rng, entries=_log(game, rng)) if untold else None
    if rng.random() < 0.01:
        return some("abandon")[0].move(rng)
    if game.phase == "revelation":
        return some("reveal_ghost")[0].move(rng, **_verdict(game, rng))
    piles = _piles(game, rng)
    habits = (
        (some("begin_revelation"), 0.1),
        (some("give_floor"), 0.8 if game.current.medium is None else 0),
        (some("refuse_question"), 0.15),
        (some("end_exchange"), 0.2),
        ([action for action in some("count") if action.given["piles"] == piles], 1),
    )
    return rng.choice(next(each for each, often in habits if each and rng.random() < often)).move(rng)


def random_level(rng: Random) -> partial[Any]:
    experience = rng.choice(_EXPERIENCES) if rng.random() < 0.3 else ""
    chapter, ghosts, helpers = rng.choice(_CHAPTERS), rng.choice((0, 0, 2, 3)), rng.choice((0, 0, 1))
    return partial(record_level, chapter=chapter, ghosts=ghosts, experience=experience, helpers=helpers)


def _verdict(game: Game, rng: Random) -> dict[str, Any]:
    piles = counting.total(exchange.piles or _piles(game, rng) for exchange in game.past)
    return {
        "right_card": rng.random() < 0.7,
        "count": piles if rng.random() < 0.7 else counting.listening_value(piles, game.bonus),
        "level": rng.randint(2, 6),
        "ghost": f"{rng.choice(_GHOSTS)} {rng.choice(_PLACES)}" if rng.random() < 0.85 else "",
    }


def _piles(game: Game, rng: Random) -> Piles:
    requirements = counting.requirements_in_an_exchange(len(game.players))
    fulfilled = sum(rng.random() < 0.72 for _ in range(requirements))
    return Piles(fulfilled, requirements - fulfilled)


def _log(game: Game, rng: Random) -> list[LogEntry]:
    return [
        LogEntry(
            exchange.medium,
            question,
            answer,
            tuple("" if seat == game.spirit else _garble(answer, rng) for seat in range(len(game.players))),
        )
        for exchange, (question, answer) in zip(
            game.past, rng.sample(_EXCHANGES, counting.EXCHANGES), strict=True
        )
    ]


def _garble(word: str, rng: Random) -> str:
    return "".join(letter + (rng.choice("aeiorst") if rng.random() < 0.2 else "") for letter in word)
