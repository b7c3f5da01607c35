"""`velada print` and `velada book`."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from dashboard.shell import i18n
from dashboard.shell.addresses import PAPERS
from engine.errors import VeladaError
from engine.text import LANGUAGES, name_key


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    printing = commands.add_parser("print", help="write Spirit's Divination Table, or its cards, as a PDF")
    _add_pdf_options(printing)
    printing.add_argument("--cards", action="store_true", help="the Ghosts and Questions to cut out")
    whose = printing.add_mutually_exclusive_group()
    whose.add_argument("--deck", metavar="NAME", help="with --cards: a Spirit deck of yours")
    whose.add_argument("--journey", metavar="NAME", help="with --cards: those that this Journey has opened")
    printing.set_defaults(run=_print)

    book = commands.add_parser("book", help="write the ended games as one PDF")
    _add_pdf_options(book)
    for flag, end in (("--since", "first"), ("--until", "last")):
        book.add_argument(
            flag, metavar="D", default="", help=f"the {end} day, month or year, such as 2026-03"
        )
    book.set_defaults(run=_book)


def _add_pdf_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier PDF")
    parser.add_argument("--lang", choices=LANGUAGES, help="of its words (default: VELADA_LANG, or en)")
    parser.add_argument("--paper", choices=PAPERS, type=str.lower, default="a4", help="default: a4")


def _print(options: argparse.Namespace) -> None:
    if not options.cards and (options.deck, options.journey) != (None, None):
        raise VeladaError("print_needs_cards")
    _write(options.file, partial(_cards if options.cards else _table, options))
    print(i18n.t("printed.done" if options.cards else "triangle.printed", path=options.file))


def _book(options: argparse.Namespace) -> None:
    from dashboard.book import making, season
    from db.archive import history
    from db.sqlite.store import Store

    store, spoken = Store().verified(), i18n.language()
    entries = history.between(store, *season.days(store, options.since, options.until))

    @cache  # Each percentage is printed once.
    def progress(percent: int) -> None:
        with i18n.speaking(spoken):
            same_line = sys.stdout.isatty() and percent < 100
            print(i18n.t("book.making", percent=percent), end="\r" if same_line else "\n", flush=True)

    def make() -> bytes:
        with i18n.speaking(options.lang or spoken):
            return making.make(store, entries, options.paper, progress)

    _write(options.file, make)
    print(i18n.t("book.written", n=len(entries), path=options.file))


def _write(file: Path, make: Callable[[], bytes]) -> None:
    """A file that cannot be written is refused before the work. A failure leaves an earlier PDF whole."""
    from db.sqlite import scratch

    try:
        if file.exists() and not _is_replaceable(file):
            raise VeladaError("print_would_overwrite", path=file)
        with scratch.partial(file.resolve().parent) as written:
            written.write_bytes(make())
            scratch.publish(written, file.resolve())
    except BrokenPipeError:  # Nobody reads the progress any more.
        raise
    except OSError as error:
        raise VeladaError("print_failed", path=file, cause=error.strerror) from None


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


def _is_replaceable(file: Path) -> bool:
    """A PDF, or an empty file. Opening it raises if it is a folder, read-only or held by a reader."""
    with file.open("r+b") as opened:
        return file.is_file() and opened.read(5) in (b"%PDF-", b"")
