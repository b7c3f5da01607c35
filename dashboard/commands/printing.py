"""`velada print`."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dashboard.shell import i18n
from dashboard.shell.addresses import PAPERS
from engine.errors import VeladaError
from engine.text import LANGUAGES, name_key


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    printing = commands.add_parser("print", help="write Spirit's Divination Table, or its cards, as a PDF")
    printing.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier PDF")
    printing.add_argument("--lang", choices=LANGUAGES, help="of its words (default: VELADA_LANG, or en)")
    printing.add_argument("--paper", choices=PAPERS, type=str.lower, default="a4", help="default: a4")
    printing.add_argument("--cards", action="store_true", help="the Ghosts and Questions to cut out")
    whose = printing.add_mutually_exclusive_group()
    whose.add_argument("--deck", metavar="NAME", help="with --cards: a Spirit deck of yours")
    whose.add_argument("--journey", metavar="NAME", help="with --cards: those that this Journey has opened")
    printing.set_defaults(run=_print)


def _print(options: argparse.Namespace) -> None:
    file = options.file
    if not options.cards and (options.deck, options.journey) != (None, None):
        raise VeladaError("print_needs_cards")
    try:
        if file.is_file() and file.stat().st_size and not _is_pdf(file):
            raise VeladaError("print_would_overwrite", path=file)
        file.write_bytes(_cards(options) if options.cards else _table(options))
    except OSError as error:
        raise VeladaError("print_failed", path=file, cause=error.strerror) from None
    print(i18n.t("printed.done" if options.cards else "triangle.printed", path=file))


def _table(options: argparse.Namespace) -> bytes:
    from dashboard.play.spirit.triangle.paper import divination_table

    return divination_table(options.lang or i18n.language(), options.paper)


def _cards(options: argparse.Namespace) -> bytes:
    from dashboard.reports.printed_cards import printed_cards
    from db.decks import library, spirit
    from db.decks.spirit import own
    from db.games import built_in, journeys
    from db.sqlite.store import Store

    lang = options.lang or i18n.language()
    ghosts, questions = list(spirit.ghosts(lang)), list(spirit.questions(lang))
    if options.deck is not None:
        store = Store().verified()
        deck = _named(options.deck, library.decks(store, "spirit"), "print_no_deck")
        lang, (ghosts, questions) = deck.lang, own.piles(library.any_cards(store, deck.id))
    elif options.journey is not None:
        store = Store().verified()
        heading = _named(
            options.journey, [j for j in journeys.listing(store) if j.built_in], "print_no_journey"
        )
        ghosts = built_in.ghosts(journeys.load(store, heading.id).journey, lang)
    return printed_cards(ghosts, questions, lang, options.paper)


def _named(name: str, among: Sequence[Any], refusal: str) -> Any:
    for each in among:
        if name_key(each.name) == name_key(name):
            return each
    raise VeladaError(refusal, name=name[:80], names=", ".join(each.name for each in among) or "–")


def _is_pdf(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(5) == b"%PDF-"
