"""`velada plays`, `import`, `backup` and `restore`."""

import argparse
from pathlib import Path

from dashboard.commands import files
from dashboard.shell.i18n import t
from engine.errors import VeladaError


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    plays = commands.add_parser("plays", help="print the ended games as CSV, oldest first")
    files.add_output(plays)
    plays.set_defaults(run=_plays)

    add = commands.add_parser("import", help="add past plays from a spreadsheet, BG Stats or BoardGameGeek")
    files.add_input(add)
    add.add_argument("--dates", choices=("dmy", "mdy", "ymd"), help="how to read a date such as 01/02/2026")
    add.add_argument("--game", metavar="NAME", type=str.lower, help="the game of the rows that name none")
    add.add_argument(
        "--lookalikes", action="store_true", help="also add plays that look like ones already here"
    )
    add.add_argument("--update", action="store_true", help="take the file's details for plays already here")
    for flag, kind, about in (
        ("--keep-zeros", "zeros", "count an app's 0 in a won game as its score"),
        ("--deleted", "deleted", "also add the plays that were deleted here"),
    ):
        add.add_argument(flag, dest=kind, action="store_const", const="yes", help=about)
    files.add_answer(add, "player", "NAME=PLAYER", "who a name is: a player here, or new")
    files.add_answer(
        add, "result", "PLACE=RESULT", "whether a play with a score but no winner was won or lost"
    )
    add.add_argument("--skip", metavar="PLACE", action="append", type="{}=yes".format, help="leave out a row")
    add.add_argument("--dry-run", action="store_true", help="say what would be added, and add nothing")
    add.set_defaults(run=_import)

    save = commands.add_parser("backup", help="save everything in one file")
    save.add_argument("file", type=Path, metavar="FILE", help="a new file, an earlier backup, or a folder")
    save.set_defaults(run=_backup)

    restore = commands.add_parser("restore", help="replace everything with a backup, keeping a copy")
    source = restore.add_mutually_exclusive_group(required=True)
    source.add_argument("file", type=Path, metavar="FILE", nargs="?", help="a backup, or a second folder")
    source.add_argument("--latest", action="store_true", help="the latest good automatic backup")
    restore.set_defaults(run=_restore)


def _plays(options: argparse.Namespace) -> None:
    from db.archive.plays import plays
    from db.formats.plays_sheet import to_csv
    from db.sqlite.store import Store

    files.write(to_csv(plays(Store().verified())), options.output)


def _import(options: argparse.Namespace) -> None:
    from dashboard.reports.import_report import describe
    from db.archive import imports
    from db.formats import sources
    from db.formats.games import PLAY_FORMATS
    from db.sqlite.store import Store

    if options.game not in (None, *PLAY_FORMATS):
        raise VeladaError("not_one_of", value=options.game, options=", ".join(PLAY_FORMATS))
    reading, answers = files.read(options, sources.MAX_BYTES, sources.read)
    flags = {name: getattr(options, name) for name in ("lookalikes", "update", "dry_run")}
    report = imports.add(Store(), reading, **flags)
    print(*describe(report, reading, done=not options.dry_run), *files.questions(answers), sep="\n")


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
    from db.sqlite import second_folder
    from db.sqlite.folder import data_folder

    folder, source, said = data_folder(), options.file, []
    if options.latest or source.is_dir():
        found = second_folder.copies(source.absolute()) if source else second_folder.with_copies(folder)
        if not (latest := recovery.first_good(found)):
            raise VeladaError("no_good_backup", path=source or folder)
        source, said = latest.path, backup_text.offer(latest)
    restored = recovery.put_back(folder, source)
    print(t("data.restored_from", n=restored.games, path=source), *said, sep="\n")
    if restored.kept:
        print(t("data.kept_at", path=restored.kept))
