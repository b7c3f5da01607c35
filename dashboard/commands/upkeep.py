"""`velada simulate` and `velada doctor`."""

import argparse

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
    doctor.set_defaults(run=_doctor)


def _simulate(options: argparse.Namespace) -> None:
    from db.games.simulate import simulate
    from db.sqlite.store import Store

    simulate(Store(), options.games, options.seed)
    print(t("upkeep.simulated", n=options.games))


def _doctor(_: argparse.Namespace) -> None:
    from db.games.doctor import examine
    from db.sqlite.store import Store

    store = Store()
    games, faults = examine(store)
    if faults:
        raise VeladaError(
            "faults_found", path=store.path, faults="".join(f"\n  {explain(f)}" for f in faults)
        )
    print(t("upkeep.sound", n=games, path=store.path))
