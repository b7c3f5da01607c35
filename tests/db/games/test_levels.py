"""A level is a step of the game that won it, and keeps its place among the games."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from dashboard.charts import journey as charts
from dashboard.stories.chronicle import chronicle
from db.archive import imports, plays
from db.formats import sources
from db.games import journeys, levels, log
from db.games.doctor import examine
from db.games.spirit import SPIRIT
from db.sqlite.folder import DATABASE
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.spirit import rules
from engine.spirit.facts import Piles
from engine.spirit.journey import Level
from tests.dashboard.play.screen import Paper
from tests.db.seances import begin, play, seance, undo
from tests.db.steps import last_step

LIMBO = {"right_card": False, "level": 9}


@pytest.fixture
def box(store):
    return journeys.create(store, "Thursdays")


def won(store, box, chapter):
    game = seance(store, box, ghost=f"won {chapter}")
    levels.save(store, box, Level(game, chapter, ghosts=2))
    return game


def path(store, box):
    history = journeys.load(store, box).history
    return [
        each.chapter if isinstance(each, Level) else each.ending and each.ending.ghost for each in history
    ]


def test_undo_takes_back_the_level_before_the_verdict_and_redo_returns_it(store, box):
    game = won(store, box, "one")
    assert undo(store, game).state.result == "won"
    assert (path(store, box), len(journeys.load(store, box).journey.owed)) == (["won one"], 1)
    log.redo(store, SPIRIT, game, last_step(store, game))
    assert path(store, box) == ["won one", "one"]
    undo(store, game), undo(store, game)
    play(store, game, rules.reveal_ghost, count=Piles(6, 3), **LIMBO)
    assert journeys.load(store, box).journey.standing.level == 0


def test_correcting_and_removing_a_level_can_be_undone(store, box):
    game = won(store, box, "one")
    [level] = journeys.load(store, box).levels
    levels.save(store, box, replace(level, chapter="uno"))
    levels.remove(store, box, level.id)
    seen = []
    for _ in range(2):
        undo(store, game)
        seen += path(store, box)[1:]
    assert seen == ["uno", "one"]


def test_a_deleted_win_leaves_its_level_between_the_same_games(store, box):
    for name in "ab":
        seance(store, box, ghost=name, **LIMBO)
    game = won(store, box, "one")
    seance(store, box, ghost="c", **LIMBO)
    log.delete(store, game)
    journey = journeys.load(store, box).journey
    line = charts.path(journey).data[0]
    assert (line.x, line.y) == ((0, 1, 2, 2.5, 3), (0, 0, 0, 1, 1))
    assert charts.ghosts(journey).data[-1].y == (32, 31, 32, 31)
    told = [passage.heading.text for passage in chronicle(store, box).parts[0].passages]
    assert told[1:] == ["a", "b", "Between-Worlds, level 1", "c"]


def test_levels_recorded_out_of_order_never_swap_whatever_is_deleted(store, box):
    wins = [seance(store, box) for _ in range(3)]
    for at in (2, 0, 1):
        levels.save(store, box, Level(wins[at], str(at)))
    for game in wins[::-1]:
        log.delete(store, game)
        assert [level.chapter for level in journeys.load(store, box).levels] == ["0", "1", "2"]
    won(store, box, "3")
    assert path(store, box) == ["0", "1", "2", "won 3", "3"]


def test_the_level_of_an_imported_game_follows_its_date_and_stays_when_it_leaves(store):
    rows = [f"2024-0{n}-01,Spirit,Ana; Bea; Cy,won,Old box" for n in (1, 2)]
    imports.add(store, sources.read("\n".join(["date,game,players,result,journey", *rows]).encode()))
    box = journeys.listing(store)[0].id
    first, second = (each.id for each in journeys.load(store, box).seances)
    levels.save(store, box, Level(first, "one"))
    levels.save(store, box, Level(second, "two"))
    for change, expected in (
        ({"date": date(2024, 3, 1)}, ["", "two", "", "one"]),
        ({"journey": "", "fate": ""}, ["", "two", "one"]),
    ):
        shown = plays.play(store, first)
        imports.correct(store, shown, replace(shown, **change))
        assert path(store, box) == expected


@pytest.mark.parametrize("abandoned", [False, True])
def test_undo_does_not_reopen_a_game_of_a_finished_journey(store, box, abandoned):
    game = play(store, begin(store, box), rules.abandon).id if abandoned else seance(store, box)
    journeys.finish(store, box)
    with pytest.raises(VeladaError, match="journey_finished"):
        undo(store, game)
    journeys.finish(store, box, finished=False)
    assert undo(store, game).state.result is None


def test_the_table_records_a_level_as_a_step_and_says_when_a_correction_keeps_it(store, box):
    game = seance(store, box)
    table = Paper(store, "spirit", game).tap("Record the level drawn").fill(chapter="Low tide", ghosts="3")
    assert "Undo level" in table.tap("Save the level").text.replace(":", "")
    assert "3 new Ghosts" in table.text
    assert "stays drawn" not in table.text
    play(store, game, rules.correct_revelation, count=Piles(6, 3), **LIMBO)
    assert "no longer a win, but level 1 stays drawn" in table.catch_up().text


@pytest.mark.parametrize("ended", [False, True])
def test_an_old_game_corrected_to_a_half_win_promises_no_bonus(store, box, ended):
    old = seance(store, box, **LIMBO)
    seance(store, box, **LIMBO) if ended else begin(store, box)
    play(store, old, rules.correct_revelation, right_card=True, count=Piles(6, 3), level=9)
    text = Paper(store, "spirit", old).text
    assert ("+1" in text, "gives no bonus" in text) == (False, True)


def test_a_half_win_promises_its_bonus_until_a_game_has_used_it(store, box):
    half = seance(store, box, right_card=False)
    abandoned = play(store, begin(store, box), rules.abandon).id
    assert "+1 in your next game" in Paper(store, "spirit", half).text
    assert "stays on the Listening card" in Paper(store, "spirit", abandoned).text
    seance(store, box)
    assert "It was the bonus of the next game" in Paper(store, "spirit", half).text
    assert "stays on the Listening card" not in Paper(store, "spirit", abandoned).text


def test_levels_of_a_released_database_open_in_their_order_and_can_still_be_corrected(data_folder):
    data_folder.mkdir()
    shutil.copy(Path(__file__).parents[2] / "formats" / "0003.db", data_folder / DATABASE)
    with closing(sqlite3.connect(data_folder / DATABASE)) as raw:
        orphan = "INSERT INTO level SELECT {}, journey_id, NULL, '{}', 1, '', 0 FROM level WHERE id = 1;"
        raw.executescript(orphan.format(0, "before") + orphan.format(2, "after"))
    store = Store()
    box = journeys.listing(store)[0].id
    told = path(store, box)
    assert (told[0], told[2:4]) == ("before", ["The marsh", "after"])
    level = journeys.load(store, box).levels[1]
    levels.save(store, box, replace(level, chapter="The fen"))
    assert path(store, box)[2] == "The fen"
    assert examine(store)[1] == []
