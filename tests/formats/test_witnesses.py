"""Each format has a frozen database, beside what it read as when written. Neither is ever regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from dashboard.api import Archive
from db.archive import imports, search
from db.formats import sources
from db.games import lobby, log
from db.games.doctor import KINDS, examine
from db.sqlite import restore, schema
from db.sqlite.folder import DATABASE
from db.sqlite.store import Store
from engine.espinas import playout as espinas
from engine.spirit import playout as spirit
from tests.formats.contents import contents

HERE = Path(__file__).parent


def still_there(then, now):
    """`now`, without the fields that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: still_there(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [still_there(*pair) for pair in zip(then, now, strict=True)]
    return now


def copied(folder, witness):
    folder.mkdir()
    shutil.copy(witness, folder / DATABASE)


@pytest.mark.parametrize("arrive", [copied, restore.restore])
@pytest.mark.parametrize("version", schema.FORMATS)
def test_every_format_opens_whole_and_its_unfinished_games_go_on(data_folder, version, arrive):
    arrive(data_folder, HERE / f"{version}.db")
    store, then = Store(), json.loads((HERE / f"{version}.json").read_text(encoding="utf-8"))
    for game in then["games"].values():
        game.pop("version", None)  # a screen's name for the step, which is not stored
    assert still_there(then, contents(store)) == then
    assert search.search(store, "burned").total == 1
    assert all(Archive().story(play["id"]) for play in then["plays"])

    unfinished, rng = lobby.unfinished(store), Random(0)
    assert {game.kind for game in unfinished} == {"espinas", "spirit"}
    for game in unfinished:
        kind, table = KINDS[game.kind], espinas if game.kind == "espinas" else spirit
        saved = log.load(store, kind, game.id)
        while not saved.state.result:
            saved = log.play(store, kind, game.id, saved.step, table.random_move(saved.state, rng))
    assert (lobby.unfinished(store), examine(store)[1]) == ([], [])


def test_every_fact_is_in_the_latest_witness_so_a_new_one_needs_a_new_format(data_folder):
    copied(data_folder, HERE / f"{schema.FORMATS[-1]}.db")
    with closing(sqlite3.connect(data_folder / DATABASE)) as raw:
        steps = raw.execute("SELECT kind, facts FROM step JOIN game ON game.id = game_id").fetchall()
    stored = {(kind, name) for kind, facts in steps for name, _ in json.loads(facts or "[]")}
    assert stored == {(name, fact.__name__) for name, kind in KINDS.items() for fact in get_args(kind.facts)}


def test_what_a_release_remembered_of_imports_and_former_names_still_counts(data_folder):
    copied(data_folder, HERE / "0003.db")
    text = "date,game,players,result,score\n2024-02-03,Espinas,Isa; Jon; Kim,won,45\n"
    reading = sources.read(f"{text}2024-05-06,Spirit,Isa; Jon; Kim,won,".encode())
    report = imports.add(Store(), reading)
    assert ([each.reason for each in report.skipped], report.renamed) == (["known"], {"Isa": "Isabel"})


def test_a_stored_name_that_reversed_the_text_after_it_is_straightened(data_folder):
    copied(data_folder, HERE / "0001.db")
    with closing(sqlite3.connect(data_folder / DATABASE)) as raw:
        raw.executescript("UPDATE seat SET name = name || char(8238), name_key = name_key || char(8238)")
    then = json.loads((HERE / "0001.json").read_text(encoding="utf-8"))
    assert (still_there(then, contents(Store())), examine(Store())[1]) == (then, [])
