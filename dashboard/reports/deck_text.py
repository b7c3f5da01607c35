"""What the Decks page and `velada deck` both say about a deck."""

from collections import Counter
from collections.abc import Sequence

from dashboard.reports import file_notes
from dashboard.shell.i18n import language_name, language_names, listed, t
from db.decks.deck_sheet import DeckFile
from db.decks.library import Deck, label
from engine.espinas.cards import Card, identity
from engine.espinas.facts import Mode
from engine.espinas.setup import lacking

PILES = (
    ("access", ""),
    *((kind, colour) for kind in ("location", "event") for colour in ("grey", "black", "")),
    ("thorn", ""),
    ("character", ""),
)


def title(deck: Deck) -> str:
    return t("decks.starter_deck", language=language_name(deck.lang)) if deck.starter else deck.name


def contents(cards: Sequence[Card]) -> str:
    """3 Access cards, 25 grey Locations and so on."""
    counts: Counter[tuple[str, str]] = Counter((card.kind, card.colour) for card in cards)
    return listed(_pile(kind, colour, counts[kind, colour]) for kind, colour in PILES if counts[kind, colour])


def readiness(cards: Sequence[Card]) -> list[str]:
    """Whether Velada can deal from these cards, and what they lack if not."""
    if not lacking(cards, "normal"):
        return [t("decks.ready.normal")]
    easy = lacks(cards, "easy") if lacking(cards, "easy") else t("decks.ready.easy")
    lines = [easy, lacks(cards, "normal")]
    if n := sum(card.kind in ("location", "event") and not card.colour for card in cards):
        lines.append(t("decks.colourless", n=n))
    return lines


def file_remarks(file: DeckFile) -> list[str]:
    """Whatever was assumed or left out in reading a file."""
    remarks = []
    if file.guessed:
        remarks.append(t("decks.guessed", language=language_names()[file.lang]))
    if absent := [column for column in file.absent if column != "lang"]:
        remarks.append(t("decks.absent", n=len(absent), columns=", ".join(absent)))
    if file.repeats:
        remarks.append(t("decks.repeats", n=file.repeats))
    return remarks + file_notes.describe(file.notes)


def changed(before: Sequence[Card], given: Sequence[Card]) -> list[str]:
    """A line for each card of the deck that the given ones would change."""
    old = {identity(card): card for card in before}
    changes = ((card, file_notes.changes(old.get(identity(card), card), card)) for card in given)
    return [
        t("decks.changed", card=label(card), changes="; ".join(lines)) for card, lines in changes if lines
    ]


def lacks(cards: Sequence[Card], mode: Mode) -> str:
    piles = (_pile(pile.kind, pile.colour, pile.count) for pile in lacking(cards, mode))
    return t(f"decks.lacks.{mode}", cards=listed(piles))


def _pile(kind: str, colour: str, count: int) -> str:
    return t(f"decks.pile.{kind}_{colour}" if colour else f"decks.pile.{kind}", n=count)
