"""`velada plays`, `import`, `backup` and `restore`."""

import argparse
import io
import sys
from pathlib import Path

from dashboard.shell.i18n import t
from engine.errors import VeladaError


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    commands.add_parser("plays", help="print the ended games as CSV, oldest first").set_defaults(run=_plays)

    add = commands.add_parser("import", help="add past plays from a spreadsheet, BG Stats or BoardGameGeek")
    add.add_argument("file", type=Path, metavar="FILE")
    add.add_argument("--dates", choices=("dmy", "mdy", "ymd"), help="how to read a date such as 01/02/2026")
    add.add_argument("--game", metavar="NAME", type=str.lower, help="the game of the rows that name none")
    add.add_argument(
        "--lookalikes", action="store_true", help="also add plays that look like ones already here"
    )
    add.add_argument("--update", action="store_true", help="take the file's details for plays already here")
    add.add_argument("--keep-zeros", action="store_true", help="count an app's 0 in a won game as its score")
    add.add_argument("--encoding", metavar="NAME", help="such as cp1252 (default: guessed, and reported)")
    add.add_argument("--dry-run", action="store_true", help="say what would be added, and add nothing")
    add.set_defaults(run=_import)

    save = commands.add_parser("backup", help="save everything in one file")
    save.add_argument("file", type=Path, metavar="FILE", help="a new file, an earlier backup, or a folder")
    save.set_defaults(run=_backup)

    restore = commands.add_parser("restore", help="replace everything with a backup, keeping a copy")
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument("file", type=Path, metavar="FILE", nargs="?")
    source.add_argument("--latest", action="store_true", help="the latest good automatic backup")
    restore.set_defaults(run=_restore)


def _plays(_: argparse.Namespace) -> None:
    from db.archive.plays import plays
    from db.formats.plays_sheet import to_csv
    from db.sqlite.store import Store

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="\n")  # Windows would change the line breaks inside notes
    sys.stdout.write(to_csv(plays(Store().verified())))


def _import(options: argparse.Namespace) -> None:
    from dashboard.reports.import_report import describe
    from db.archive import imports
    from db.formats import files, sources
    from db.formats.games import PLAY_FORMATS
    from db.sqlite.store import Store

    if options.game not in (None, *PLAY_FORMATS):
        raise VeladaError("not_one_of", value=options.game, options=", ".join(PLAY_FORMATS))
    data = files.read_bytes(options.file, sources.MAX_BYTES)
    try:
        reading = sources.read(
            data,
            order=options.dates,
            game=options.game,
            encoding=options.encoding,
            keep_zeros=options.keep_zeros,
        )
    except VeladaError as error:
        if question := sources.question(error):
            raise VeladaError(f"import_needs_{question}", cause=error) from None
        raise
    report = imports.add(
        Store(), reading, lookalikes=options.lookalikes, update=options.update, dry_run=options.dry_run
    )
    print(*describe(report, reading, done=not options.dry_run), sep="\n")
    hints = {
        "update": any("update" in pair.options for pair in report.unanswered),
        "lookalikes": any("add" in pair.options for pair in report.unanswered),
        "zeros": any("zero_dropped" in found.remarks for found in report.added),
        "encoding": reading.notes.encoding,
    }
    for option in filter(hints.get, hints):
        print(t(f"data.option.{option}"))


def _backup(options: argparse.Namespace) -> None:
    from db.games import lobby
    from db.sqlite import backup, soundness
    from db.sqlite.store import Store

    store = Store()
    file = backup.save(store.folder, options.file)
    if soundness.damage(file):
        raise VeladaError("backup_has_damage", path=file)
    print(t("data.saved_to", path=file))
    if lobby.unfinished(store):
        print(t("data.holds_secrets"))


def _restore(options: argparse.Namespace) -> None:
    from dashboard.reports import backup_text
    from db.games import recovery
    from db.sqlite.folder import data_folder

    folder, source, said = data_folder(), options.file, []
    if options.latest:
        if not (latest := recovery.latest_good(folder)):
            raise VeladaError("no_good_backup", path=folder)
        source, said = latest.path, backup_text.offer(latest)
    restored = recovery.put_back(folder, source)
    print(t("data.restored_from", n=restored.games, path=source), *said, sep="\n")
    if restored.kept:
        print(t("data.kept_at", path=restored.kept))
