"""Each format has a fixture database, beside what it read as when written. Neither is ever regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from dashboard.api import Archive
from db.archive import imports, plays, search
from db.decks.spirit import ghosts
from db.formats import plays_sheet, sources
from db.formats.record import Play
from db.games import journeys, levels, lobby, log
from db.games.doctor import examine
from db.games.registry import GAME_TYPES
from db.games.spirit import SPIRIT
from db.sqlite import restore, schema
from db.sqlite.folder import DATABASE
from db.sqlite.store import Store
from engine.espinas import playout as espinas
from engine.spirit import playout as spirit
from engine.spirit.rules import abandon
from tests.db.seances import begin, play
from tests.formats.contents import contents

HERE = Path(__file__).parent
LAMPLIGHTER = "6c4e3b30-9bae-44a0-9667-5ad5791d4bef"  # a win whose level had no step before format 0008
MARSH = {"chapter": "The marsh", "ghosts": 3, "experience": "Eyes closed", "helpers": 1}


def expected(version):
    """What the fixture database read as when written, with the changes that migrations make on purpose."""
    then = json.loads((HERE / f"{version}.json").read_text(encoding="utf-8"))
    for game in then["games"].values():
        game.pop("version", None)  # a screen's name for the step, which is not stored
        if "moment" in game:
            game["phase_id"] = game.pop("moment")
    if version < "0008":
        win = then["games"][LAMPLIGHTER]
        win.update(step=win["step"] + 1, undo="record_level")
        win["state"]["level_drawn"] = MARSH
    return then


def still_there(then, now):
    """`now`, without the fields that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: still_there(then[name], now[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [still_there(*pair) for pair in zip(then, now, strict=True)]
    return now


def copied(folder, fixture):
    folder.mkdir()
    shutil.copy(fixture, folder / DATABASE)


@pytest.mark.slow
@pytest.mark.parametrize("arrive", [copied, restore.restore])
@pytest.mark.parametrize("version", schema.FORMATS)
def test_every_format_opens_whole_and_its_unfinished_games_go_on(data_folder, version, arrive):
    arrive(data_folder, HERE / f"{version}.db")
    store, then = Store(), expected(version)
    assert still_there(then, contents(store)) == then
    assert search.search(store, "burned").total == 1
    assert all(Archive().story(play["id"]) for play in then["plays"])

    unfinished, rng = lobby.unfinished(store), Random(0)
    assert {game.kind for game in unfinished} == {"espinas", "spirit"}
    for game in unfinished:
        kind, table = GAME_TYPES[game.kind], espinas if game.kind == "espinas" else spirit
        saved = log.load(store, kind, game.id)
        while not saved.state.result:
            saved = log.play(store, kind, game.id, saved.step, table.random_move(saved.state, rng))
    assert (lobby.unfinished(store), examine(store)[1]) == ([], [])


def test_every_fact_is_in_the_latest_fixture_database_so_a_new_one_needs_a_new_format(data_folder):
    copied(data_folder, HERE / f"{schema.FORMATS[-1]}.db")
    with closing(sqlite3.connect(data_folder / DATABASE)) as raw:
        steps = raw.execute("SELECT kind, facts FROM step JOIN game ON game.id = game_id").fetchall()
    stored = {(kind, name) for kind, facts in steps for name, _ in json.loads(facts or "[]")}
    assert stored == {
        (name, fact.__name__) for name, kind in GAME_TYPES.items() for fact in get_args(kind.facts)
    }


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
    then = expected("0001")
    assert (still_there(then, contents(Store())), examine(Store())[1]) == (then, [])


def first_format_after(folder, script):
    copied(folder, HERE / "0001.db")
    with closing(sqlite3.connect(folder / DATABASE)) as raw:
        raw.executescript(script)
    return Store()


def rewound(folder, moves):
    """The first format, once those Undos and Redos have followed the win that has a level."""
    script = "".join(
        f"INSERT INTO step SELECT id, step + 1, '{move}', '[]', '' FROM game WHERE id = '{LAMPLIGHTER}';"
        f"UPDATE game SET step = step + 1 WHERE id = '{LAMPLIGHTER}';"
        for move in moves
    )
    return first_format_after(folder, script)


def test_a_level_that_had_no_step_can_be_corrected_undone_and_redone(data_folder):
    store = rewound(data_folder, [])
    box = journeys.listing(store)[0].id

    def chapters():
        return [level.chapter for level in journeys.load(store, box).levels]

    levels.save(store, box, replace(journeys.load(store, box).levels[0], chapter="The fen"))
    seen = [chapters()]
    for rewind in (log.undo, log.undo, log.redo):
        rewind(store, SPIRIT, LAMPLIGHTER, log.load(store, SPIRIT, LAMPLIGHTER).step)
        seen.append(chapters())
    assert seen == [["The fen"], ["The marsh"], [], ["The marsh"]]
    assert examine(store)[1] == []


def test_the_step_that_a_level_gains_leaves_redo_as_it_was(data_folder):
    store = rewound(data_folder, ["undo", "redo", "undo", "undo"])
    saved, redone = log.load(store, SPIRIT, LAMPLIGHTER), []
    assert (saved.undo, saved.state.notes, asdict(saved.state.level_drawn)) == ("record_level", "", MARSH)
    while saved.redo:
        redone.append(saved.redo)
        saved = log.redo(store, SPIRIT, LAMPLIGHTER, saved.step)
    assert redone == ["log_seance", "remark"]
    then = expected("0001")["games"][LAMPLIGHTER]["state"]
    assert still_there(then, contents(store)["games"][LAMPLIGHTER]["state"]) == then


@pytest.mark.parametrize("damage", ["facts = '[['", "facts = x'ff'", "facts = '7'", "move = 'redo'"])
def test_a_damaged_game_with_a_level_does_not_stop_the_migration(data_folder, damage):
    script = f"UPDATE step SET {damage} WHERE game_id = '{LAMPLIGHTER}' AND number = 2"
    store = first_format_after(data_folder, script)
    assert len(plays.plays(store)) == len(expected("0001")["plays"])
    assert [level.chapter for level in journeys.load(store, journeys.listing(store)[0].id).levels] == [
        "The marsh"
    ]


def test_a_sheet_that_the_first_format_imported_is_known_though_its_plays_have_changed(data_folder):
    store = first_format_after(data_folder, "UPDATE game SET day = '2020-01-01' WHERE origin = 'imported'")
    rows = [Play(**play | {"id": ""}) for play in expected("0001")["plays"] if play["id"].startswith("row-")]
    report = imports.add(store, sources.read(plays_sheet.to_csv(rows).encode()))
    assert [each.reason for each in report.skipped] == ["known"] * 5


@pytest.mark.slow
@pytest.mark.parametrize("version", ["0007", "0011"])
def test_a_built_in_journey_from_before_the_56_ghosts_keeps_its_32(data_folder, version):
    copied(data_folder, HERE / f"{version}.db")
    store = Store()
    old = next(each for each in journeys.listing(store) if each.built_in and not each.finished)
    journeys.edit(store, old.id, "Renamed", journeys.load(store, old.id).start)
    if open_game := journeys.load(store, old.id).open_game:
        play(store, open_game, abandon)
    standing = journeys.load(store, old.id).journey.standing
    assert standing.pile + standing.bonus + standing.beyond + standing.limbo == 32 + 2 * standing.level

    def dealt_in(journey):
        cards = log.load(store, SPIRIT, begin(store, journey)).state.cards
        return {ghost.id for ghost in (cards.ghost, *cards.pile)}

    later = {ghost.id for ghost in ghosts("en")[32:]}
    pile = dealt_in(old.id)
    assert (len(pile), pile & later) == (standing.pile, set())
    assert dealt_in(journeys.create(store, "Begun today", built_in=True)) > later
