import csv
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from db.games import log, spirit
from db.games.espinas import ESPINAS
from db.sqlite import backup, restore
from tests.browser.harness import Server
from tests.engine.espinas.night import opening


@pytest.mark.slow
def test_simulate_adds_both_kinds_and_journeys_and_the_doctor_finds_them_sound(velada):
    assert velada("simulate", "--games", 20, "--seed", 3)[0] == 0
    rows = list(csv.DictReader(velada("plays")[1].splitlines()))
    assert (len(rows), {row["game"] for row in rows}) == (20, {"Espinas", "Spirit"})
    assert any(row["journey"] for row in rows)
    code, output, _ = velada("doctor")
    assert (code, "20 games checked" in output) == (0, True)


def test_the_same_seed_plays_the_same_games_and_a_second_run_adds_more(velada, monkeypatch, tmp_path):
    printed = []
    for folder in ("one", "two"):
        monkeypatch.setenv("VELADA_DATA", str(tmp_path / folder))
        velada("simulate", "--games", 6, "--seed", 1)
        printed.append(velada("plays")[1])
    assert printed[0] == printed[1]
    velada("simulate", "--games", 6, "--seed", 1)
    assert len(velada("plays")[1].splitlines()) == 13


def test_simulate_refuses_a_folder_with_real_games(velada, store):
    log.start(store, ESPINAS, opening())
    code, _, errors = velada("simulate", "--games", 2)
    assert (code, "holds real games" in errors, len(velada("plays")[1].splitlines())) == (1, True, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("UPDATE result SET thorns = 99", "do not match"),
        ("DELETE FROM scene WHERE time = '01:00'", "do not match"),
        ("DELETE FROM story_index", "do not match"),
        ("UPDATE step SET facts = '[[' WHERE number = 2", "cannot be replayed"),
        ("DELETE FROM step WHERE number = 3", "cannot be replayed"),
        ("DROP TABLE card", "damaged"),
    ],
)
def test_the_doctor_finds_damage_and_changes_nothing(velada, store, sql, complaint):
    velada("simulate", "--games", 3)
    with closing(sqlite3.connect(store.path)) as raw:
        raw.executescript(sql)
    before = store.path.read_bytes()
    code, _, errors = velada("doctor")
    assert (code, complaint in errors, store.path.read_bytes() == before) == (1, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--games", "-1"], "between 1 and"),
        (["simulate", "--games", "many"], "many"),
        (["--port", "70000"], "not a port"),
        (["--new-key"], "--lan"),
        (["--demo", "plays"], "--demo"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_exits_1_and_names_the_cause(velada, arguments, cause):
    code, output, errors = velada(*arguments)
    assert (code, output, cause in errors) == (1, "", True)


def test_a_busy_port_is_named(velada):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        code, _, errors = velada("--port", port := busy.getsockname()[1], "--no-browser")
    assert (code, f"Port {port} is in use" in errors) == (1, True)


def test_a_data_folder_that_is_a_file_is_named(velada, data_folder):
    data_folder.write_text("not a folder")
    code, _, errors = velada("doctor")
    assert (code, str(data_folder) in errors) == (1, True)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="terminating a process there gives it no time")
def test_what_changed_is_backed_up_when_velada_stops(store, data_folder):
    with Server(data_folder) as server:
        spirit.start(store, ["Ana", "Bruno", "Chloé"], 0)
        server.process.terminate()
        server.process.wait(60)
    assert [restore.check(each.path) for each in backup.listing(data_folder)] == [1]
