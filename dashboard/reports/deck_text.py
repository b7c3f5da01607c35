"""What the Decks page and `velada deck` both say about a deck."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from dashboard.reports import file_notes
from dashboard.shell.i18n import language_name, language_names, listed, t
from db.decks.cards import AnyCard, game_of, identity, label, texts
from db.decks.deck_sheet import DeckFile
from db.decks.library import Deck
from engine.errors import VeladaError
from engine.espinas.cards import Card
from engine.espinas.facts import Mode
from engine.espinas.setup import TIMES, lacking
from engine.seats import FEWEST, MOST
from engine.spirit.counting import QUESTIONS_NEEDED, ghosts_needed

PILES = (
    ("access", ""),
    *((kind, colour) for kind in ("location", "event") for colour in ("grey", "black", "")),
    ("thorn", ""),
    ("character", ""),
    ("ghost", ""),
    ("question", ""),
)

PRINTABLE = re.compile("[ -~\xa0-ÿŒœ–—‘’“”„•…‹›€]")  # what the font of the printed cards has


def title(deck: Deck) -> str:
    built_in = "decks.spirit_deck" if deck.game == "spirit" else "decks.starter_deck"
    return t(built_in, language=language_name(deck.lang)) if deck.starter else deck.name


def contents(cards: Sequence[AnyCard]) -> str:
    """3 Access cards, 25 grey Locations and so on."""
    counts: Counter[tuple[str, str]] = Counter((card.kind, getattr(card, "colour", "")) for card in cards)
    return listed(_pile(kind, colour, counts[kind, colour]) for kind, colour in PILES if counts[kind, colour])


def status(cards: Sequence[AnyCard], game: str) -> str:
    """How much Velada can deal from these cards, as a key of `decks.status`."""
    if game == "spirit":
        return "none" if spirit_lacks(cards, FEWEST) else "fewer" if spirit_lacks(cards, MOST) else "normal"
    return next((mode for mode in TIMES if not lacking(_espinas(cards), mode)), "none")


def readiness(cards: Sequence[AnyCard], game: str = "") -> list[str]:
    """Whether Velada can deal from these cards, and what they lack if not. An empty deck needs its `game`."""
    if (game or game_of(cards[0])) == "espinas":
        return _espinas_readiness(_espinas(cards))
    short = next((players for players in range(FEWEST, MOST + 1) if spirit_lacks(cards, players)), None)
    if short is None:
        return [t("decks.ready.spirit", players=MOST)]
    return [*([t("decks.ready.spirit", players=short - 1)] * (short > FEWEST)), spirit_lacks(cards, short)]


def spirit_lacks(cards: Sequence[AnyCard], players: int) -> str:
    """What a game of Spirit for that many lacks, or nothing."""
    missing = Counter(ghost=ghosts_needed(players), question=QUESTIONS_NEEDED) - Counter(
        card.kind for card in cards
    )
    piles = [_pile(kind, "", count) for kind, count in missing.items()]
    return t("decks.lacks.spirit", players=players, cards=listed(piles)) if piles else ""


def _espinas(cards: Sequence[AnyCard]) -> list[Card]:
    return [card for card in cards if isinstance(card, Card)]


def _espinas_readiness(cards: Sequence[Card]) -> list[str]:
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


def changed(before: Sequence[AnyCard], given: Sequence[AnyCard]) -> list[str]:
    """A line for each card of the deck that the given ones would change."""
    old = {identity(card): card for card in before}
    changes = ((card, file_notes.changes(old.get(identity(card), card), card)) for card in given)
    return [
        t("decks.changed", card=label(card), changes="; ".join(lines)) for card, lines in changes if lines
    ]


def check_printable(cards: Sequence[AnyCard]) -> None:
    """A letter that the font lacks would be left out without a trace."""
    for card in cards:
        if others := PRINTABLE.sub("", for_print(" ".join(texts(card)))):
            raise VeladaError("print_letter", letter=others[0], name=label(card))


def for_print(text: str) -> str:
    """On one line. French keeps its spaces that do not break, as the wider kind that the font has."""
    return unicodedata.normalize("NFC", text).translate(str.maketrans("\n\t\u202f", "  \xa0"))


def lacks(cards: Sequence[Card], mode: Mode) -> str:
    piles = (_pile(pile.kind, pile.colour, pile.count) for pile in lacking(cards, mode))
    return t(f"decks.lacks.{mode}", cards=listed(piles))


def _pile(kind: str, colour: str, count: int) -> str:
    return t(f"decks.pile.{kind}_{colour}" if colour else f"decks.pile.{kind}", n=count)
