"""Legal moves at random, for the property tests and for simulated games. The words are model-written."""

from collections.abc import Sequence
from functools import partial
from math import dist
from random import Random
from typing import Any

from engine.actions import Action, allowed
from engine.spirit import counting, experiences
from engine.spirit.actions import actions
from engine.spirit.board import MARKS
from engine.spirit.facts import LogEntry, Piles
from engine.spirit.levels import record_level
from engine.spirit.state import Game
from engine.spirit.triangle import Stop, Trace, Waypoint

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
_HOLD, _PACE = 800, 9  # milliseconds on a letter, and for a millimetre


def random_move(game: Game, rng: Random) -> partial[Sequence[Any]] | None:
    listed = allowed(actions(game))

    def some(name: str) -> list[Action]:
        return [action for action in listed if action.name == name]

    if game.phase == "ended":
        untold = game.revelation and not game.log
        return some("log_seance")[0].move(rng, entries=_log(game, rng)) if untold else None
    if rng.random() < 0.01:
        return some("abandon")[0].move(rng)
    if rng.random() < 0.015 and (leaving := some("medium_leaves")):
        action = rng.choice(leaving)
        return action.move(rng, **rng.choice(action.answers()))
    on_phones = game.current.decisions or rng.random() < 0.1
    if game.cards or (on_phones and some("decide")):
        return _by_hand(game, [a for a in listed if not a.aside] if game.cards else some("decide"), rng)
    if game.phase == "revelation":
        return some("reveal_ghost")[0].move(rng, **_verdict(game, rng))
    piles = _piles(game, rng, len(game.past))
    habits = (
        (some("begin_revelation"), 0.1),
        (some("give_floor"), 0.8 if game.current.medium is None else 0),
        (some("refuse_question"), 0.15),
        (some("end_exchange"), 0.2),
        ([action for action in some("count") if action.given["piles"] == piles], 1),
    )
    return rng.choice(next(each for each, often in habits if each and rng.random() < often)).move(rng)


def _by_hand(game: Game, listed: list[Action], rng: Random) -> partial[Sequence[Any]]:
    """A move of a dealt game, or with the box one made on a phone."""
    [action] = rng.choices(listed, [_liking(game, action) for action in listed])
    if action.name == "end_answer":
        return action.move(rng, trace=_spelling(game.current.jottings.get(game.spirit, "")))
    if action.name not in ("get_ready", "decide"):
        return action.move(rng)
    words = [word for _, word in _EXCHANGES if experiences.fits(game, word)]
    seat, meant = action.given["seat"], game.current.jottings.get(game.spirit) or rng.choice(words)
    if seat == game.spirit:
        return action.move(rng, jottings={len(game.past): meant})
    return action.move(rng, jottings={len(game.past): _garble(meant, rng)} if action.name == "decide" else {})


def _spelling(word: str) -> Trace:
    """Straight from letter to letter: moving fingers tick by tick would slow thousands of games."""
    stops: list[Stop] = []
    path: list[Waypoint] = [(0, 0, 0)]
    for letter in (each for each in word.upper() if each in MARKS):
        x, y = map(round, MARKS[letter])
        if stops and stops[-1].mark == letter:
            path.append((path[-1][0] + _HOLD, round(x * 0.7), round(y * 0.7)))
        arrival = path[-1][0] + round(dist(path[-1][1:], (x, y)) * _PACE)
        stops.append(Stop(letter, arrival, _HOLD))
        path += [(arrival, x, y), (arrival + _HOLD, x, y)]
    return Trace(tuple(stops), tuple(path))


def _liking(game: Game, action: Action) -> float:
    if action.name == "choose_ghost" and game.cards:
        return 12 if game.cards.six[action.given["place"]] == game.cards.ghost else 1
    if action.name == "decide":
        return 3 if action.given["fulfilled"] else 1
    return 0.15 if action.name in ("redraw_ghost", "refuse_question") else 1


def random_level(rng: Random) -> partial[Any]:
    experience = rng.choice(_EXPERIENCES) if rng.random() < 0.3 else ""
    chapter, ghosts, helpers = rng.choice(_CHAPTERS), rng.choice((0, 0, 2, 3)), rng.choice((0, 0, 1))
    return partial(record_level, chapter=chapter, ghosts=ghosts, experience=experience, helpers=helpers)


def _verdict(game: Game, rng: Random) -> dict[str, Any]:
    piles = counting.total(each.piles or _piles(game, rng, n) for n, each in enumerate(game.past))
    return {
        "right_card": rng.random() < 0.7,
        "count": piles if rng.random() < 0.7 else counting.listening_value(piles, game.bonus),
        "level": rng.randint(2, 6),
        "ghost": f"{rng.choice(_GHOSTS)} {rng.choice(_PLACES)}" if rng.random() < 0.85 else "",
    }


def _piles(game: Game, rng: Random, exchange: int) -> Piles:
    requirements = len(game.holders(exchange))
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
