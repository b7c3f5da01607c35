"""A table that plays at random, for `velada simulate` and the property tests."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from engine.espinas import adjustments, ending, exploration, regression, thorns, truces
from engine.espinas.cards import Card, identity
from engine.espinas.facts import Fact
from engine.espinas.state import Game

Move = Callable[[Game], list[Fact]]


def random_move(game: Game, rng: Random, cards: Sequence[Card] = (), memory: float = 0.8) -> Move | None:
    """A legal move, or None after the ending. `memory` is the chance of recalling a detail."""
    if game.stage == "ended":
        return None
    if game.stage != "exploration" and rng.random() < 0.06:
        return rng.choice(_side_moves(game, rng))
    match game.stage:
        case "exploration":
            return _tell(game, rng, cards)
        case "draw":
            return rng.choice(
                [partial(regression.draw_time, rng=rng), partial(regression.name_time, time=game.undrawn[0])]
            )
        case "statement":
            return _state(game, rng, memory)
        case "verify":
            pending = game.regression.attempts[-1].pending
            if rng.random() < 0.1:
                return partial(regression.vote, detail=pending[0], ayes=rng.randint(0, len(game.seats)))
            answers = {detail: rng.random() < memory for detail in pending}
            earned = rng.choice([0, 1, 1, 2, None])
            return partial(
                regression.verify, location=answers.get("location"), event=answers.get("event"), truces=earned
            )
        case "reward":
            return partial(regression.verify, truces=rng.randint(0, 3))
        case "wrong":
            can_pay = game.seats[game.regression.seat].truces
            return regression.retry if can_pay and rng.random() < 0.6 else thorns.take_thorn
        case "thorn":
            count = min(len(game.living), rng.choice([0, 1, 1, 1, 2]))
            return partial(
                thorns.strike, victims=thorns.likely_victims(game) or rng.sample(game.living, count)
            )
        case "doom":
            victim = thorns.open_thorn(game).doomed[0]
            if (payers := thorns.saviours(game, victim)) and rng.random() < 0.8:
                return partial(thorns.cancel_death, victim=victim, payer=rng.choice(payers))
            return partial(thorns.accept_death, victim=victim)
    return ending.finish


def _tell(game: Game, rng: Random, cards: Sequence[Card]) -> Move:
    narrator = rng.randrange(len(game.seats)) if game.scenes else game.nieves
    used = {identity(card) for scene in game.scenes for card in (scene.location, scene.event)}
    colour = exploration.colour_at(game, len(game.scenes))

    def draw(kind: str) -> Card | None:
        fitting = [
            c for c in cards if c.kind == kind and c.colour in ("", colour) and identity(c) not in used
        ]
        return rng.choice(fitting) if fitting else None

    location = draw("location" if game.scenes else "access")
    return partial(exploration.tell_scene, narrator=narrator, location=location, event=draw("event"))


def _state(game: Game, rng: Random, memory: float) -> Move:
    current = game.regression
    if game.seats[current.seat].truces and not current.looked and rng.random() < 0.15:
        return regression.look_at_location
    true = game.scene(current.time)
    place, hero, event = (true if rng.random() < memory else rng.choice(game.scenes) for _ in range(3))
    if rng.random() < 0.8:
        return partial(regression.make_statement, protagonist=hero.narrator)
    said = event.event.text or " and ".join(event.event.key_terms)
    return partial(
        regression.make_statement, protagonist=hero.narrator, location=place.location.title, event=said
    )


def _side_moves(game: Game, rng: Random) -> list[Move]:
    seat = rng.choice(game.living)
    others = [other for other in game.living if other != seat]
    moves: list[Move] = [
        partial(adjustments.adjust_truces, seat=seat, change=1),
        partial(adjustments.give_turn, seat=seat),
    ]
    if rng.random() < 0.3:
        moves.append(partial(adjustments.kill, seat=seat))
    if not game.seats[seat].ability_used:
        moves.append(partial(truces.use_ability, seat=seat))
    if others and game.seats[seat].truces and truces.shares(game, seat):
        moves.append(partial(truces.give_truces, giver=seat, receiver=rng.choice(others)))
    if dead := [other for other in range(len(game.seats)) if other not in game.living]:
        moves.append(partial(adjustments.revive, seat=rng.choice(dead)))
    if thorny := [r.time for r in game.regressions if r.thorn and r.thorn.activated]:
        moves.append(partial(adjustments.cancel_thorn, time=rng.choice(thorny)))
    if regression.contestable(game):
        moves.append(partial(regression.contest, detail="event", right=rng.random() < 0.5))
    return moves
