"""Opening a game: seats, Characters and, when Velada deals, the decks."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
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
SPARES = 5  # for each pile of Locations or Events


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


def _known_by(card: Card) -> set[str]:
    """An Event is known by its text too, since a change to its key terms does not make it new."""
    return {identity(card), card.text if card.kind == "event" else ""} - {""}


def seen(game: Game) -> set[str]:
    """The cards that a game has brought up, in the form that `open_game` takes as `recent`."""
    thorns = [r.thorn.card for r in game.regressions if r.thorn and r.thorn.card]
    told = [card for scene in game.scenes for card in (scene.location, scene.event)]
    return {name for card in (*told, *thorns, *game.put_back) for name in _known_by(card)}


def _deal(cards: Sequence[Card], mode: Mode, rng: Random, recent: Sequence[Collection[str]]) -> Deal:
    if lacking(cards, mode):
        raise VeladaError("cannot_deal")

    def sightings(card: Card) -> list[bool]:
        names = _known_by(card)
        return [not names.isdisjoint(game) for game in recent]

    drawn: list[Card] = []
    spares: list[Card] = []
    for pile in piles(mode):
        fitting = _fitting(cards, pile)
        rng.shuffle(fitting)
        fitting.sort(key=sightings)
        drawn += fitting[: pile.count]
        if pile.kind != "thorn":
            spares += fitting[pile.count : pile.count + SPARES]
    scenes = len(TIMES[mode])
    locations, events, thorns = drawn[:scenes], drawn[scenes : 2 * scenes], drawn[2 * scenes :]
    return Deal(tuple(locations), tuple(events), tuple(thorns), tuple(spares))


def known_characters(cards: Iterable[Card]) -> list[Card]:
    """Nieves, Héctor, then the other Characters of a deck."""
    named = (Card("character", title=NIEVES), Card("character", title=HECTOR))
    characters = (card for card in cards if card.kind == "character" and card.title)
    return list({identity(card): card for card in (*named, *characters)}.values())


def _deal_characters(cards: Sequence[Card], players: Sequence[str], rng: Random) -> list[Card]:
    """Nobody plays a Character called after someone else at the table: who died would be unclear."""
    nieves, *others = known_characters(cards)
    others += [Card("character")] * (MOST - 1 - len(others))  # in the box, but never typed
    rng.shuffle(others)
    others.sort(key=lambda card: card not in cards)  # the deck's own come first
    dealt = [nieves, *others[: len(players) - 1]]
    rng.shuffle(dealt)
    for seat, player in enumerate(players):
        for held in [held for held, card in enumerate(dealt) if is_named(card, player)]:
            dealt[seat], dealt[held] = dealt[held], dealt[seat]
    return dealt


def _check_characters(characters: Sequence[Card], with_nieves: bool) -> None:
    if with_nieves and not any(is_named(card, NIEVES) for card in characters):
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
    table_deals: bool = False,
    recent: Sequence[Collection[str]] = (),
    left_out: Iterable[str] = (),
) -> list[Fact]:
    """Seat the players. Without `characters`, Velada deals them from `cards`, unless the table does.

    `recent` holds the cards of earlier games, the newest first: they are dealt last.
    `left_out` names the themes that were taken out of `cards`, so that the next setup can do the same.
    """
    seated = seat_players(players)
    if mode not in TIMES:
        raise VeladaError("unknown_mode", mode=mode)
    if table_deals:  # the first Scene will say who has Nieves
        characters = [Card("character")] * len(seated)
    elif characters is None:
        characters = _deal_characters(cards, seated, rng)
    if len(characters) != len(seated):
        raise VeladaError("one_character_each")
    cast = tuple(tidy(card) for card in characters)
    _check_characters(cast, with_nieves=not table_deals)
    deal = replace(_deal(cards, mode, rng, recent), left_out=tuple(left_out)) if dealt else None
    return [Opened(seated, cast, mode, TIMES[mode], language(lang), deck, starter, deal)]


def describe_character(
    game: Game,
    seat: int,
    name: str | None = None,
    ability: str = "",
    sharing: str = "",
    known: Card | None = None,
) -> list[Fact]:
    """Copy what a Character's card says. `known` is the deck's card of that name, which has its effects."""
    game.expect_open()
    old = game.seat(seat).character
    card = tidy(
        replace(known or old, title=old.title if name is None else name, text=ability, sharing=sharing)
    )
    cast = [card if at == seat else other.character for at, other in enumerate(game.seats)]
    _check_characters(cast, with_nieves=game.nieves is not None)
    return [CharacterDescribed(seat, card)]


def swap_characters(game: Game, seat: int, other: int) -> list[Fact]:
    game.expect_open()
    return [
        CharacterDescribed(seat, game.seat(other).character),
        CharacterDescribed(other, game.seat(seat).character),
    ]
