"""The first phase: each Scene is told and turned face down."""

from collections.abc import Sequence
from dataclasses import replace

from engine.errors import VeladaError
from engine.espinas.cards import NIEVES, Card, Colour, tidy
from engine.espinas.facts import (
    CardPutBack,
    CharacterDescribed,
    Fact,
    NarratorNamed,
    Scene,
    SceneTold,
    TurnPassed,
)
from engine.espinas.notes import kept_flips
from engine.espinas.setup import BLACK_SCENES
from engine.espinas.state import Game
from engine.text import STORY, clean


def colour_at(game: Game, position: int) -> Colour:
    return "black" if position >= len(game.times) - BLACK_SCENES else "grey"


def named_narrator(game: Game) -> int | None:
    """None when the table chooses."""
    seat = game.nieves if not game.scenes and game.nieves in game.present else game.next_narrator
    return seat if seat in game.present else None


def narrators(game: Game) -> Sequence[int]:
    """Nieves opens. After her the table may pick anyone, whatever the Location says."""
    first = None if game.scenes else game.nieves
    return (first,) if first is not None and first in game.present else game.present


def name_narrator(game: Game, narrator: int) -> list[Fact]:
    """Say who tells this Scene before it is told, so that their phone gets its cards."""
    game.expect("exploration")
    if narrator not in narrators(game) or narrator == named_narrator(game):
        raise VeladaError("not_now")
    return [NarratorNamed(narrator)]


def unheard(game: Game) -> tuple[int, ...]:
    """Who has not narrated yet. Beside the last answer it names a narrator, so it is the chooser's alone."""
    return tuple(seat for seat in game.present if all(scene.narrator != seat for scene in game.scenes))


def pointed_at(game: Game, scene: Scene) -> int | None:
    """Whom a dealt Location passes the story to."""
    left, right = game.beside(scene.narrator)
    seat = {"self": scene.narrator, "left": left, "right": right}.get(scene.location.who)
    return seat if game.deal and seat in game.present else None


def dealt_cards(game: Game) -> tuple[Card, Card]:
    """The Location and the Event on top of the decks: for the narrator's eyes only."""
    game.expect("exploration")
    if game.deal is None:
        raise VeladaError("not_now")
    return game.deal.locations[len(game.scenes)], game.deal.events[len(game.scenes)]


def put_back(game: Game, card: str) -> list[Fact]:
    """Change the narrator's "location" or "event". The spares were dealt at setup, so Undo cannot redraw."""
    location, event = dealt_cards(game)
    held = event if card == "event" else location
    assert game.deal is not None
    for spare in game.deal.spares:
        if spare.kind == held.kind and (spare.colour == held.colour or held.kind == "access"):
            return [CardPutBack(held, spare)]
    raise VeladaError("no_spare")


def in_place(game: Game, position: int, location: Card, event: Card) -> tuple[Card, Card]:
    """The place in the deck says what kind of card each was, so nobody has to type that."""
    colour = colour_at(game, position)
    location = replace(location, kind="location" if position else "access", colour=colour if position else "")
    return tidy(location), tidy(replace(event, kind="event", colour=colour))


def tell_scene(
    game: Game,
    narrator: int,
    *,
    note: str = "",
    flipped: Sequence[str] = (),
    location: Card | None = None,
    event: Card | None = None,
    complete: bool = False,
    following: int | None = None,
    nieves: Card | None = None,
) -> list[Fact]:
    """Save the next Scene. Only the narrator is needed; a dealt game brings its own cards.

    `flipped` are the words of the note that the narrator tapped. `complete` says that `event` lacks no term.
    `following` is whom the narrator chose to go on. `nieves` is her card, if the table dealt it.
    """
    game.expect("exploration")
    game.present_seat(narrator)
    position = len(game.scenes)
    if narrator not in narrators(game):
        raise VeladaError("nieves_first")
    cards = dealt_cards(game) if game.deal else (location or Card("location"), event or Card("event"))
    flipped = kept_flips(game, note, flipped)
    scene = Scene(narrator, *in_place(game, position, *cards), clean(note, STORY), flipped, complete)
    cast: list[Fact] = []
    if game.nieves is None:
        cast.append(CharacterDescribed(narrator, nieves or Card("character", title=NIEVES)))
    if position + 1 == len(game.times):
        return [SceneTold(scene), TurnPassed(game.living_leftwards(narrator)[0])]
    if following is not None:
        game.present_seat(following)
    return [SceneTold(scene, pointed_at(game, scene) if following is None else following), *cast]
