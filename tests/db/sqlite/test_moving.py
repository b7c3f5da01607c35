"""Data that earlier releases kept in Windows' AppData, where the Microsoft Store's Python redirects it."""

import errno
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from db.archive.search import search
from db.decks import edits, library
from db.decks.starter import starter_deck
from db.games import doctor, log, repair
from db.games.simulate import simulate
from db.sqlite import backup, schema
from db.sqlite.folder import DATABASE, move_in, unmerged
from db.sqlite.store import Store
from engine.errors import VeladaError
from tests.db.evenings import eventful, result
from tests.formats.contents import contents

FORMATS = Path(__file__).parents[2] / "formats"
PLAIN = "velada"
STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/velada"

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="tests/windows/suite.py runs it")


class Laptop:
    def __init__(self, home, empty_database):
        self.app_data, self.folder = home / "AppData" / "Local", home / ".velada"
        self.empty_database = empty_database

    def old(self, place, database=None):
        (self.app_data / place).mkdir(parents=True)
        shutil.copyfile(database or self.empty_database, self.app_data / place / DATABASE)
        return Store(self.app_data / place)

    def start(self):
        return Store(move_in(self.app_data, self.folder))

    def left_behind(self):
        return [path for path in self.app_data.rglob("*") if path.is_file()]


@pytest.fixture
def laptop(tmp_path, empty_database):
    return Laptop(tmp_path / "José Núñez", empty_database)


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def ids(store):
    return sorted(play["id"] for play in contents(store)["plays"])


def course(journeys):
    return {
        each["id"]: (each["seances"], each["places"], [level | {"id": 0} for level in each["levels"]])
        for each in journeys
    }


def with_a_game(store):
    """Also a backup, and a file that only its own folder has."""
    game = result(store, 40)
    backup.automatic(store.folder, "game")
    (store.folder / "voices" / game).mkdir(parents=True)
    (store.folder / "voices" / game / "take.webm").write_text(game)
    return game


def test_a_first_start_makes_nothing(laptop):
    (laptop.app_data / PLAIN).mkdir(parents=True)
    (laptop.app_data / PLAIN / "README.md").write_text("A clone, which is no data folder.")
    assert move_in(laptop.app_data, laptop.folder) == laptop.folder
    assert not laptop.folder.exists() and len(laptop.left_behind()) == 1


@pytest.mark.parametrize("place", [PLAIN, STORE.format(12)])
def test_the_whole_folder_moves(laptop, place):
    old = laptop.old(place)
    game = with_a_game(old)
    before = files(old.folder)
    assert ids(laptop.start()) == [game]
    assert before.items() <= files(laptop.folder).items()
    assert not laptop.left_behind() and not unmerged(laptop.folder)


def test_backups_that_lost_their_database_are_still_offered(laptop):
    with_a_game(old := laptop.old(PLAIN))
    old.path.unlink()
    with pytest.raises(VeladaError, match="db_missing"):
        laptop.start()
    assert backup.listing(laptop.folder)


@pytest.mark.slow
def test_every_python_s_games_come_together(laptop):
    first = laptop.old(STORE.format(11), FORMATS / f"{schema.FORMATS[-1]}.db")
    second, latest = laptop.old(STORE.format(12)), laptop.old(PLAIN)
    simulate(second, 2, seed=5)
    simulate(latest, 2, seed=6)
    told = eventful("A zeppelin over the hotel").save(second)
    for store, size in ((second, 2), (latest, 3)):
        edits.create(store, "Ours", "en", starter_deck("en")[:size])
    recorded = [with_a_game(store) for store in (first, second, latest)]
    parts = [contents(store) for store in (first, second, latest)]

    store = laptop.start()
    whole = contents(store)
    for part in parts:
        assert part["games"].items() <= whole["games"].items()
        assert all(cards in whole["decks"].values() for cards in part["decks"].values())
        assert all(ruling in whole["rulings"][lang] for lang, of in part["rulings"].items() for ruling in of)
    assert ids(store) == sorted(play["id"] for part in parts for play in part["plays"])
    journeys = [each for part in parts for each in part["journeys"]]
    assert course(whole["journeys"]) == course(journeys)
    assert len({each["name"] for each in journeys}) < len({each["name"] for each in whole["journeys"]})
    assert (len(whole["decks"]["Ours"]), len(whole["decks"]["Ours (2)"])) == (3, 2)
    assert [entry.id for entry in search(store, "zeppelin").entries] == [told]
    assert doctor.examine(store)[1] == []
    assert all((store.folder / "voices" / game / "take.webm").read_text() == game for game in recorded)
    assert len(list(store.folder.rglob("*-game.db"))) == 3
    assert not laptop.left_behind() and not unmerged(laptop.folder)


@pytest.mark.slow
def test_what_two_folders_share_stays_as_the_latest_has_it(laptop):
    earlier = laptop.old(STORE.format(11), FORMATS / f"{schema.FORMATS[-1]}.db")
    deleted = result(earlier, 10)
    latest = laptop.old(STORE.format(12), earlier.path)
    log.delete(latest, deleted)
    deck = edits.create(earlier, "Only here", "en")
    os.utime(earlier.path, (0, 0))
    expected = contents(latest)
    expected["decks"]["Only here"] = []
    store = laptop.start()
    assert contents(store) == expected and library.named(store, "Only here").id == deck.id
    assert doctor.examine(store)[1] == []


@pytest.mark.slow
def test_games_that_an_older_velada_stores_later_follow(laptop):
    running = laptop.old(PLAIN)
    game = result(running, 10)
    laptop.start()
    with pytest.raises(VeladaError, match="db_unreachable"):  # It is told, and writes nothing to be lost.
        result(running, 20)
    (laptop.app_data / PLAIN).mkdir()
    shutil.copyfile(FORMATS / "0001.db", laptop.app_data / PLAIN / DATABASE)
    later = Store(shutil.copytree(laptop.app_data / PLAIN, laptop.folder.with_name("migrated")))
    assert ids(laptop.start()) == sorted([game, *ids(later)])


@pytest.mark.slow
def test_a_damaged_folder_waits_whole_until_it_is_repaired(laptop):
    damaged = laptop.old(STORE.format(12))
    hurt = eventful("Fog on the stairs").save(damaged)
    backup.automatic(damaged.folder, "game")
    damaged.path.write_bytes(damaged.path.read_bytes().replace(b"Fog on", b"Dog on"))
    game = result(laptop.old(PLAIN), 10)
    assert ids(laptop.start()) == [game]
    (waiting,) = unmerged(laptop.folder)
    repair.repair(waiting)
    assert ids(laptop.start()) == sorted([game, hurt])


def test_with_a_full_disk_the_games_are_used_where_they_are(laptop, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = result(laptop.old(PLAIN), 10)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        meanwhile = result(laptop.start(), 20)
    assert not (laptop.folder / DATABASE).exists()
    assert ids(laptop.start()) == sorted([game, meanwhile]) and not laptop.left_behind()


@pytest.mark.slow
def test_a_move_that_is_cut_off_at_any_step_goes_on_at_the_next_start(laptop, tmp_path, monkeypatch):
    class CutOff(BaseException):
        pass

    def until(last, steps, function):
        def counted(*arguments, **options):
            if next(steps) >= last:
                raise CutOff
            return function(*arguments, **options)

        return counted

    games = sorted(with_a_game(laptop.old(place)) for place in (STORE.format(12), PLAIN))
    for last in count():
        copy, steps = Laptop(tmp_path / str(last), None), count()
        shutil.copytree(laptop.app_data, copy.app_data)
        with monkeypatch.context() as patch, suppress(CutOff):
            for name in ("rename", "unlink", "fsync"):
                patch.setattr(os, name, until(last, steps, getattr(os, name)))
            move_in(copy.app_data, copy.folder)
            break
        assert ids(copy.start()) == games, last
        assert sorted(path.read_text() for path in copy.folder.glob("voices/*/take.webm")) == games
        assert len(list(copy.folder.rglob("*-game.db"))) == 2 and not copy.left_behind()
    assert last > 15


def test_two_starts_at_once_both_see_everything(laptop):
    games = sorted(with_a_game(laptop.old(place)) for place in (STORE.format(12), PLAIN))
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(lambda _: ids(laptop.start()), range(2))) == [games, games]


@on_windows
def test_the_command_finds_the_store_s_data_and_uses_the_profile(laptop):
    game = result(laptop.old(STORE.format(12)), 10)
    places = {"USERPROFILE": laptop.folder.parent, "WIN_PD_OVERRIDE_LOCAL_APPDATA": laptop.app_data}
    environment = os.environ | {name: str(path) for name, path in places.items()} | {"VELADA_DATA": ""}
    command = [sys.executable, "-m", "dashboard", "plays"]
    assert game.encode() in subprocess.run(command, env=environment, capture_output=True).stdout
    assert ids(Store(laptop.folder)) == [game]
