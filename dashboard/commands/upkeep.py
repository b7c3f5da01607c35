"""`velada simulate`, `velada doctor`, and what any command says about damage."""

import argparse
import sys

from dashboard.shell.i18n import explain, t
from engine.errors import VeladaError


def add_parsers(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    simulate = commands.add_parser(
        "simulate", help="add games played at random, to a folder with no real ones"
    )
    simulate.add_argument("--games", type=int, default=20, metavar="N", help="how many (default: 20)")
    simulate.add_argument(
        "--seed", type=int, default=0, metavar="S", help="the same seed plays the same games"
    )
    simulate.set_defaults(run=_simulate)
    doctor = commands.add_parser("doctor", help="check the database and replay every game")
    doctor.add_argument(
        "--repair", action="store_true", help="mend what is damaged, from the backups, and keep the rest"
    )
    doctor.set_defaults(run=_doctor)


def _simulate(options: argparse.Namespace) -> None:
    from db.games.simulate import simulate
    from db.sqlite.store import Store

    simulate(Store(), options.games, options.seed)
    print(t("upkeep.simulated", n=options.games))


def _doctor(options: argparse.Namespace) -> None:
    from dashboard.reports import backup_text
    from db.games import doctor, repair
    from db.sqlite.folder import data_folder
    from db.sqlite.store import Store

    if options.repair:
        print(*backup_text.repaired(repair.repair(data_folder(), thorough=True)), sep="\n")
    store = Store()
    games, faults = doctor.examine(store)
    if faults:
        lines = [explain(fault) for fault in faults]
        raise VeladaError("faults_found", path=store.path, faults="".join(f"\n  {line}" for line in lines))
    print(t("upkeep.sound", n=games, path=store.path))


def offer_recovery(error: VeladaError, *, repair_tried: bool) -> None:
    from dashboard.reports import backup_text
    from db.games import recovery
    from db.sqlite.folder import BACKUPS, data_folder

    if error.key not in recovery.DAMAGE:
        return
    if latest := recovery.latest_good(data_folder()):
        lines = [*backup_text.offer(latest), t("data.recover_with", path=latest.path)]
    else:
        lines = [t("data.recover_by_hand")]
    if error.key == "db_missing":
        lines.append(t("data.afresh_with", path=data_folder() / BACKUPS))
    elif not repair_tried:
        lines.insert(0, t("data.repair_with"))
    print(*lines, sep="\n", file=sys.stderr)
