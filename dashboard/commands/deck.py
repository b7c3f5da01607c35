"""`velada deck import` and `velada deck export`."""

import argparse
from dataclasses import replace

from dashboard.commands import files
from dashboard.shell.i18n import language_names, t
from engine.errors import VeladaError
from engine.text import LANGUAGES


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    deck = commands.add_parser("deck", help="import or export a deck of cards")
    actions = deck.add_subparsers(title="actions", metavar="{import,export}", required=True)

    importing = actions.add_parser("import", help="read a deck from a CSV, xlsx, xls or ods file")
    files.add_input(importing)
    importing.add_argument("--name", required=True, help="what to call the deck")
    importing.add_argument("--lang", choices=LANGUAGES, help="the cards' language (default: the file's)")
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
    files.add_output(exporting)
    exporting.set_defaults(run=_export)


def _import(options: argparse.Namespace) -> None:
    from dashboard.reports.deck_text import changed, file_remarks, readiness
    from db.archive import imports
    from db.decks import edits, library
    from db.decks.deck_sheet import read_deck
    from db.formats import sheets
    from db.sqlite import autobackup
    from db.sqlite.store import Store

    file, answers = files.read(options, sheets.MAX_BYTES, read_deck)
    if options.lang:
        file = replace(file, lang=options.lang, guessed=False)
    store = Store()
    deck = library.named(store, options.name)
    before = library.any_cards(store, deck.id) if deck else ()
    if deck is None:
        deck = edits.create(store, options.name, file.lang, file.cards)
    elif options.merge or options.replace or deck.starter:
        deck = edits.take_in(store, deck.id, file, replace=options.replace)
    else:
        raise VeladaError("deck_import_exists", name=deck.name)
    imports.remember(store, answers)
    autobackup.catch_up(store.folder)
    print(t("decks.imported", n=len(file.cards), name=deck.name, language=language_names()[deck.lang]))
    cards = library.any_cards(store, deck.id)
    print(
        *changed(before, cards), *file_remarks(file), *files.questions(answers), *readiness(cards), sep="\n"
    )


def _export(options: argparse.Namespace) -> None:

    from db.decks import library, spirit
    from db.decks.deck_sheet import deck_csv
    from db.sqlite.store import Store

    store = Store().verified()
    if not (deck := library.named(store, options.name)):
        names = ", ".join(other.name for other in library.all_decks(store))
        raise VeladaError("no_deck_named", name=options.name[:80], names=names)
    if options.spoilers and deck.id not in spirit.NAMES:
        raise VeladaError("deck_no_spoilers", name=deck.name)
    cards = spirit.cards(deck.lang, spirit.LEVELS) if options.spoilers else library.any_cards(store, deck.id)
    files.write(deck_csv(cards, deck.lang, deck.game), options.output)
