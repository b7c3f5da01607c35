"""Opening a game: seats, Characters and, when Velada deals, the decks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

from engine.errors import VeladaError
from engine.espinas.cards import HECTOR, NIEVES, Card, Colour, Kind, identity, is_named, tidy
from engine.espinas.facts import CharacterDescribed, Deal, Fact, Mode, Opened
from engine.espinas.state import Game
from engine.seats import MOST, seat_players
from engine.text import language

TIMES: dict[Mode, tuple[str, ...]] = {
    "normal": ("01:00", "01:15", "01:30", "01:45", "02:00", "02:15", "02:30", "02:45", "03:00", "03:15"),
    "easy": ("01:00", "01:30", "02:00", "02:30", "02:45", "03:00", "03:15"),
}
BLACK_SCENES = 3


@dataclass(frozen=True)
class Pile:
    kind: Kind
    colour: Colour
    count: int


def piles(mode: Mode) -> tuple[Pile, ...]:
    """The cards that a game takes from the box, in the order they are stacked."""
    scenes = len(TIMES[mode])
    grey = scenes - BLACK_SCENES
    return (
        Pile("access", "", 1),
        Pile("location", "grey", grey - 1),
        Pile("location", "black", BLACK_SCENES),
        Pile("event", "grey", grey),
        Pile("event", "black", BLACK_SCENES),
        Pile("thorn", "", scenes),
    )


def lacking(cards: Sequence[Card], mode: Mode) -> tuple[Pile, ...]:
    """How many more of each card a deck needs before Velada can deal from it."""
    short = (Pile(pile.kind, pile.colour, pile.count - len(_fitting(cards, pile))) for pile in piles(mode))
    return tuple(pile for pile in short if pile.count > 0)


def _fitting(cards: Iterable[Card], pile: Pile) -> list[Card]:
    return [c for c in cards if c.kind == pile.kind and pile.colour in ("", c.colour) and identity(c)]


def _deal(cards: Sequence[Card], mode: Mode, rng: Random) -> Deal:
    if lacking(cards, mode):
        raise VeladaError("cannot_deal")
    drawn = [card for pile in piles(mode) for card in rng.sample(_fitting(cards, pile), pile.count)]
    scenes = len(TIMES[mode])
    return Deal(tuple(drawn[:scenes]), tuple(drawn[scenes : 2 * scenes]), tuple(drawn[2 * scenes :]))


def known_characters(cards: Iterable[Card]) -> list[Card]:
    """Nieves, Héctor, then the other Characters of a deck."""
    named = (Card("character", title=NIEVES), Card("character", title=HECTOR))
    characters = (card for card in cards if card.kind == "character" and card.title)
    return list({identity(card): card for card in (*named, *characters)}.values())


def _deal_characters(cards: Sequence[Card], count: int, rng: Random) -> list[Card]:
    nieves, *others = known_characters(cards)
    others += [Card("character")] * (MOST - 1 - len(others))  # in the box, but never typed
    dealt = [nieves, *rng.sample(others, count - 1)]
    rng.shuffle(dealt)
    return dealt


def _check_characters(characters: Sequence[Card]) -> None:
    if not any(is_named(card, NIEVES) for card in characters):
        raise VeladaError("nieves_missing")
    names = [identity(card) for card in characters]
    for seat, name in enumerate(names):
        if name and name in names[:seat]:
            raise VeladaError("same_character", name=characters[seat].title)


def open_game(
    players: Iterable[str],
    rng: Random,
    mode: Mode = "normal",
    *,
    characters: Sequence[Card] | None = None,
    lang: str = "en",
    cards: Sequence[Card] = (),
    deck: str = "",
    dealt: bool = False,
    starter: bool = False,
) -> list[Fact]:
    """Seat the players. Without `characters`, Velada deals them from `cards`."""
    seated = seat_players(players)
    if mode not in TIMES:
        raise VeladaError("unknown_mode", mode=mode)
    if characters is None:
        characters = _deal_characters(cards, len(seated), rng)
    if len(characters) != len(seated):
        raise VeladaError("one_character_each")
    cast = tuple(tidy(card) for card in characters)
    _check_characters(cast)
    deal = _deal(cards, mode, rng) if dealt else None
    return [Opened(seated, cast, mode, TIMES[mode], language(lang), deck, starter, deal)]


def describe_character(
    game: Game, seat: int, name: str | None = None, ability: str = "", sharing: str = ""
) -> list[Fact]:
    """Copy what a Character's card says."""
    game.expect_open()
    known = game.seat(seat).character
    card = tidy(Card("character", title=known.title if name is None else name, text=ability, sharing=sharing))
    _check_characters([card if at == seat else other.character for at, other in enumerate(game.seats)])
    return [CharacterDescribed(seat, card)]
