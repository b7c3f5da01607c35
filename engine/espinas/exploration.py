"""The first phase: each Scene is told and turned face down."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import VeladaError
from engine.espinas.cards import Card, Colour, tidy
from engine.espinas.facts import Fact, Scene, SceneTold, TurnPassed
from engine.espinas.setup import BLACK_SCENES
from engine.espinas.state import Game
from engine.seats import leftwards
from engine.text import NOTE, clean


def colour_at(game: Game, position: int) -> Colour:
    return "black" if position >= len(game.times) - BLACK_SCENES else "grey"


def named_narrator(game: Game) -> int | None:
    """None when the table chooses."""
    return game.next_narrator if game.scenes else game.nieves


def narrators(game: Game) -> Sequence[int]:
    """Nieves opens. After her the table may pick anyone, whatever the Location says."""
    return range(len(game.seats)) if game.scenes else (game.nieves,)


def dealt_cards(game: Game) -> tuple[Card, Card]:
    """The Location and the Event on top of the decks: for the narrator's eyes only."""
    game.expect("exploration")
    if game.deal is None:
        raise VeladaError("not_now")
    return game.deal.locations[len(game.scenes)], game.deal.events[len(game.scenes)]


def tell_scene(
    game: Game, narrator: int, *, note: str = "", location: Card | None = None, event: Card | None = None
) -> list[Fact]:
    """Save the next Scene. Only the narrator is needed; a dealt game brings its own cards."""
    game.expect("exploration")
    game.seat(narrator)
    position = len(game.scenes)
    if narrator not in narrators(game):
        raise VeladaError("nieves_first")
    if game.deal:
        location, event = dealt_cards(game)
    else:
        # The place in the deck says what kind of card it was, so nobody has to type that.
        colour = colour_at(game, position)
        location = location or Card("location")
        location = replace(
            location, kind="location" if position else "access", colour=colour if position else ""
        )
        event = replace(event or Card("event"), kind="event", colour=colour)
    scene = Scene(narrator, tidy(location), tidy(event), clean(note, NOTE))
    left, *_, right, _ = leftwards(narrator, len(game.seats))
    if position + 1 == len(game.times):
        return [SceneTold(scene), TurnPassed(left)]
    following = {"self": narrator, "left": left, "right": right}.get(location.who) if game.deal else None
    return [SceneTold(scene, following)]
