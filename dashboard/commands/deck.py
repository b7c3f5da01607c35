"""`velada deck import` and `velada deck export`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from dashboard.shell.i18n import language_names, t
from engine.errors import VeladaError
from engine.text import LANGUAGES, name_key


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    deck = commands.add_parser("deck", help="import or export a deck of cards")
    actions = deck.add_subparsers(title="actions", metavar="{import,export}", required=True)

    importing = actions.add_parser("import", help="read an Espinas deck from a CSV, xlsx, xls or ods file")
    importing.add_argument("file", type=Path, metavar="FILE")
    importing.add_argument("--name", required=True, help="what to call the deck")
    importing.add_argument("--lang", choices=LANGUAGES, help="the cards' language (default: the file's)")
    importing.add_argument(
        "--encoding", metavar="NAME", help="such as cp1252 (default: guessed, and reported)"
    )
    existing = importing.add_mutually_exclusive_group()
    existing.add_argument(
        "--merge", action="store_true", help="add to the deck of that name, if there is one"
    )
    existing.add_argument("--replace", action="store_true", help="replace that deck's cards, after a backup")
    importing.set_defaults(run=_import)

    exporting = actions.add_parser("export", help="print a deck as CSV")
    exporting.add_argument(
        "name", metavar="NAME", help="one of yours, or a built-in one such as starter-en or spirit-en"
    )
    exporting.add_argument(
        "--spoilers", action="store_true", help="add the Ghosts that Spirit's Journey unlocks"
    )
    exporting.set_defaults(run=_export)


def _import(options: argparse.Namespace) -> None:
    from dashboard.reports.deck_text import file_remarks, readiness
    from db.decks import edits, library
    from db.decks.deck_sheet import read_deck
    from db.formats import sheets
    from db.formats.files import read_bytes
    from db.sqlite import autobackup
    from db.sqlite.store import Store

    file = read_deck(read_bytes(options.file, sheets.MAX_BYTES), options.encoding)
    if options.lang:
        file = replace(file, lang=options.lang, guessed=False)
    store = Store()
    deck = library.named(store, options.name)
    if deck is None:
        deck = edits.create(store, options.name, file.lang, file.cards)
    elif options.merge or options.replace or deck.starter:
        deck = edits.take_in(store, deck.id, file, replace=options.replace)
    else:
        raise VeladaError("deck_import_exists", name=deck.name)
    autobackup.catch_up(store.folder)
    print(t("decks.imported", n=len(file.cards), name=deck.name, language=language_names()[deck.lang]))
    print(*file_remarks(file), *readiness(library.cards(store, deck.id)), sep="\n")
    if file.notes.encoding:
        print(t("data.option.encoding"))


def _export(options: argparse.Namespace) -> None:
    from db.decks import library, spirit
    from db.decks.deck_sheet import deck_csv
    from db.decks.spirit.sheet import spirit_csv
    from db.sqlite.store import Store

    store = Store().verified()
    # The group's own come first: one may have been called spirit-en before that name was taken.
    if deck := library.named(store, options.name):
        if options.spoilers:
            raise VeladaError("deck_no_spoilers", name=deck.name)
        sys.stdout.write(deck_csv(library.cards(store, deck.id), deck.lang))
    elif lang := spirit.NAMES.get(name_key(options.name)):
        sys.stdout.write(spirit_csv(lang, up_to=spirit.LEVELS if options.spoilers else 0))
    else:
        names = ", ".join([*(other.name for other in library.decks(store)), *spirit.NAMES])
        raise VeladaError("no_deck_named", name=options.name[:80], names=names)
