"""A table that plays at random from the list of actions, for `velada simulate` and the property tests."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from engine.actions import TABLE, Action, allowed
from engine.espinas.actions import actions
from engine.espinas.cards import EFFECTS, Card, identity
from engine.espinas.exploration import colour_at
from engine.espinas.state import Game

Move = Callable[[Game], Sequence[Any]]

# What such a table feels like doing at each stage, and how often.
_HABITS: dict[str, dict[str, float]] = {
    "exploration": {"tell_scene": 1},
    "draw": {"draw_time": 1, "name_time": 1},
    "statement": {"make_statement": 6, "look_at_location": 1},
    "verify": {"verify": 9, "vote": 1},
    "reward": {"verify": 1},
    "wrong": {"retry": 3, "take_thorn": 2},
    "thorn": {"strike": 1},
    "doom": {"cancel_death": 4, "accept_death": 1},
    "finish": {"finish": 1},
    "lost": {"finish": 1},
}
_WHIMS = dict.fromkeys(
    ("adjust_truces", "give_turn", "ability", "give_truces", "revive", "cancel_thorn"), 1.0
)
_WHIMS |= {"contest": 1, "double_check": 0.5, "kill": 0.3, "leave": 0.1}
_ABILITIES = [f"ability_{effect}" for effect in EFFECTS["character"]]


def random_move(game: Game, rng: Random, cards: Sequence[Card] = (), memory: float = 0.8) -> Move | None:
    """A legal move, or None after the ending. `memory` is the chance of recalling a detail."""
    if game.stage == "ended":
        return None
    tempted = rng.random() < (0.4 if game.fallen or game.stage in ("thorn", "doom") else 0.05)
    if tempted and (ready := allowed(actions(game, TABLE, *_ABILITIES))):
        return rng.choice(ready).move(rng)
    whim = game.stage not in ("exploration", "lost") and rng.random() < 0.06
    wishes = _WHIMS if whim else _HABITS[game.stage]
    options: list[Action] = []
    while not options:
        [name] = rng.choices(list(wishes), list(wishes.values()))
        options = allowed(actions(game, TABLE, name))
    if name == "tell_scene":
        return rng.choice(options).move(rng, **_cards(game, rng, cards))
    if name == "make_statement":
        return _state(game, rng, options, memory)
    action = rng.choice(options)
    if name == "verify":
        answers = {detail: rng.random() < memory for detail in action.given}
        action = next(option for option in options if option.given == answers)
        if "truces" in action.choices:
            earned = rng.choice([0, 1, 1, 2, None if action.given else 3])
            return action.move(rng, truces=earned)
    if name == "strike" and action.choices:
        count = min(len(game.living), rng.choice([0, 1, 1, 1, 2]))
        return action.move(rng, victims=rng.sample(game.living, count))
    return action.move(rng, **rng.choice(action.answers()))


def _cards(game: Game, rng: Random, cards: Sequence[Card]) -> dict[str, Card | None]:
    used = {identity(card) for scene in game.scenes for card in (scene.location, scene.event)}
    colour = colour_at(game, len(game.scenes))

    def draw(kind: str) -> Card | None:
        fitting = [
            c for c in cards if c.kind == kind and c.colour in ("", colour) and identity(c) not in used
        ]
        return rng.choice(fitting) if fitting else None

    return {"location": draw("location" if game.scenes else "access"), "event": draw("event")}


def _state(game: Game, rng: Random, options: Sequence[Action], memory: float) -> Move:
    true = game.scene(game.regression.time)
    place, hero, event = (true if rng.random() < memory else rng.choice(game.scenes) for _ in range(3))
    action = next(option for option in options if option.given["protagonist"] == hero.narrator)
    if rng.random() < 0.8:
        return action.move(rng)
    said = event.event.text or " and ".join(event.event.key_terms)
    return action.move(rng, location=place.location.title, event=said)
