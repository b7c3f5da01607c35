"""One evening, kept in several places and edited over the years, is one game."""

import json
import random
import threading
from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import event

from db.archive import imports, players, search
from db.archive.plays import plays
from db.formats import plays_sheet, sources
from db.formats.answers import Answers
from db.formats.record import Play
from db.games import doctor, journeys, levels, log, spirit
from db.games.simulate import simulate
from db.sqlite.store import Store
from engine.errors import VeladaError
from engine.spirit.journey import Level

TRIO = ("Ana", "Bruno", "Chloé")
NIGHT = Play("1", date(2025, 3, 1), "espinas", TRIO, "won", "normal", 55)


def sheet(*kept, ids=None):
    rows = [replace(play, id=ids(at) if ids else "") for at, play in enumerate(kept, 1)]
    return sources.read(plays_sheet.to_csv(rows).encode())


def bgstats(*kept, posted=False):
    names = sorted({name for play in kept for name in play.players})
    records = [
        {
            "uuid": f"u{play.id}",
            "gameRefId": play.game,
            "playDate": f"{play.date} 21:00:00",
            "board": play.mode,
        }
        | {"bggId": int(play.id) * posted, "comments": play.notes}
        | {
            "playerScores": [
                {"playerRefId": n, "score": play.score, "winner": play.result == "won"} for n in play.players
            ]
        }
        for play in kept
    ]
    games, people = ([{"id": name, "name": name} for name in each] for each in (("espinas", "spirit"), names))
    return sources.read(json.dumps({"games": games, "players": people, "plays": records}).encode())


def bgg(*kept):
    def seats(play):
        won, score = int(play.result == "won"), play.score or ""
        return "".join(f'<player name="{name}" score="{score}" win="{won}"/>' for name in play.players)

    records = (
        f'<play id="{p.id}" date="{p.date}"><item name="{p.game}"/><players>{seats(p)}</players></play>'
        for p in kept
    )
    return sources.read(f"<plays>{''.join(records)}</plays>".encode())


def reasons(report):
    return [skipped.reason for skipped in report.skipped]


def answer(store, reading, choice):
    return imports.add(store, replace(reading, answers=Answers({("same", ""): choice})))


def week(number, **changes):
    return replace(NIGHT, id=str(number), date=NIGHT.date + timedelta(7 * number), **changes)


@pytest.mark.parametrize("ids", [str, "P-{}".format, "{:032x}".format])
def test_a_sheet_with_its_own_ids_adds_no_evening_that_is_here(store, ids):
    imports.add(store, bgstats(NIGHT))
    assert reasons(imports.add(store, sheet(NIGHT, ids=ids))) == ["lookalike"]


@pytest.mark.parametrize("ids", [str, "#{}".format, "P-{}".format])
def test_a_row_inserted_into_a_numbered_sheet_is_the_only_new_play(store, ids):
    before = [week(0, score=40), week(2, score=50), week(2, score=60)]
    imports.add(store, sheet(*before, ids=ids))
    imports.add(store, sheet(before[0], week(1, score=45), week(2, score=35), *before[1:], ids=ids))
    assert sorted(play.score for play in plays(store)) == [35, 40, 45, 50, 60]


def test_a_corrected_play_that_moves_by_export_still_knows_its_first_sheet(store, tmp_path):
    imports.add(store, sheet(NIGHT))
    [shown] = plays(store)
    imports.correct(store, shown, replace(shown, date=date(2025, 6, 1), score=60))
    other = Store(tmp_path / "other")
    imports.add(other, sources.read(plays_sheet.to_csv(plays(store)).encode()))
    assert reasons(imports.add(other, sheet(NIGHT))) == ["known"]


def test_former_names_are_remembered_through_renames_and_merges(store):
    imports.add(store, sheet(NIGHT, week(1, players=("Ana", "Bru", "Dara"))))
    players.merge(store, "Bru", "Bruno")
    players.rename(store, "Bruno", "B.")
    players.rename(store, "Ana", "Anita")
    report = imports.add(store, bgstats(NIGHT, week(2, players=("Ana", "Bru", "Eve"))))
    assert (reasons(report), report.renamed) == (["lookalike"], {"Ana": "Anita", "Bru": "B."})
    assert plays(store)[-1].players == ("Anita", "B.", "Eve")


def test_a_former_name_that_someone_else_has_taken_is_theirs_from_then_on(store):
    imports.add(store, sheet(NIGHT))
    players.rename(store, "Ana", "Anita")
    imports.add(store, sheet(week(5, players=("Ana", "Anita", "Bruno"))))
    imports.add(store, sheet(week(3), week(6)))
    assert [play.players[0] for play in plays(store)] == ["Anita", "Anita", "Ana", "Ana"]


@pytest.mark.parametrize("scored_first", [True, False])
def test_a_score_kept_in_one_of_two_sources_makes_one_game_and_can_be_filled_in(store, scored_first):
    readings = [sheet(NIGHT), bgstats(replace(NIGHT, score=None, notes="Cellar"))]
    for reading in readings if scored_first else readings[::-1]:
        imports.add(store, reading)
    assert len(plays(store)) == 1
    for reading in readings:
        imports.add(store, reading, update=True)
    assert [(play.score, play.notes) for play in plays(store)] == [(55, "Cellar")]
    assert (search.search(store, "cellar").total, doctor.examine(store)) == (1, (1, []))


@pytest.mark.slow
@pytest.mark.parametrize("ids", [None, str])
@pytest.mark.parametrize(
    "edit",
    [
        {"score": 60},
        {"result": "lost", "score": None},
        {"mode": "easy"},
        {"players": ("Ana", "Bruno", "Clio")},
        {"players": (*TRIO, "Dara")},
        {"date": date(2025, 2, 1)},
        {"players": ("Xia", "Yann", "Zoé")},
    ],
)
def test_a_cell_corrected_in_the_sheet_is_asked_about_and_can_be_taken(store, edit, ids):
    night = replace(NIGHT, notes="The cellar")
    imports.add(store, sheet(night, week(1), ids=ids))
    edited = sheet(replace(night, **edit), week(1), ids=ids)
    assert reasons(imports.add(store, edited)) == ["doubtful", "known"]
    assert plays(store)[0].score == 55
    imports.add(store, edited, update=True)
    assert replace(plays(store)[0], id="1") == replace(night, **edit)
    assert (reasons(imports.add(store, edited)), doctor.examine(store)) == (["known"] * 2, (2, []))


@pytest.mark.parametrize(("choice", "scores"), [("keep", [55]), ("update", [60]), ("add", [55, 60])])
def test_an_answer_is_remembered(store, choice, scores):
    imports.add(store, sheet(NIGHT))
    other = bgstats(replace(NIGHT, score=60))
    answer(store, other, choice)
    for reading in (other, sheet(NIGHT)):
        assert reasons(imports.add(store, reading, update=True, lookalikes=True)) == ["known"]
    assert [play.score for play in plays(store)] == scores


def test_a_vague_record_leaves_a_precise_one_the_only_game_that_fits_it(store):
    imports.add(store, sheet(replace(NIGHT, score=None), replace(NIGHT, notes="Again")))
    report = imports.add(
        store, bgstats(replace(NIGHT, score=None, notes="Hm"), replace(NIGHT, id="2", score=60))
    )
    assert reasons(report) == ["lookalike"] * 2


def test_a_game_logged_after_midnight_is_asked_about(store):
    imports.add(store, sheet(NIGHT))
    assert reasons(imports.add(store, bgstats(replace(NIGHT, date=date(2025, 3, 2))))) == ["doubtful"]


def test_a_play_that_bg_stats_posted_to_boardgamegeek_is_known_by_that_id(store):
    imports.add(store, bgstats(NIGHT, posted=True))
    assert reasons(imports.add(store, bgg(week(1, players=("a", "b", "c"))))) == ["changed"]


def test_no_file_changes_a_game_that_velada_saw(store):
    simulate(store, 1, seed=1)
    before = plays(store)
    report = imports.add(
        store, sheet(replace(before[0], notes="Mine"), ids=lambda _: before[0].id), update=True
    )
    assert (reasons(report), plays(store)) == (["changed"], before)
    with pytest.raises(VeladaError, match="no_such_game"):
        imports.correct(store, before[0], replace(before[0], notes="Mine"))


@pytest.mark.parametrize("source", [sheet, bgstats, lambda play: sheet(play, ids=str)])
def test_a_correction_outlasts_the_file_that_held_the_mistake(store, source):
    imports.add(store, source(NIGHT))
    (shown,), export = plays(store), plays_sheet.to_csv(plays(store)).encode()
    imports.correct(store, shown, replace(shown, notes="From another screen"))
    imports.correct(store, shown, replace(shown, date=date(2024, 1, 1), score=70, players=(*TRIO, "Dara")))
    for reading in (source(NIGHT), sources.read(export)):
        imports.add(store, reading, update=True)
    assert [(p.date.year, p.score, len(p.players), p.notes) for p in plays(store)] == [
        (2024, 70, 4, "From another screen")
    ]
    assert doctor.examine(store) == (1, [])


def test_a_correction_obeys_the_rules_and_moves_the_journey(store):
    imports.add(store, sheet(Play("", NIGHT.date, "spirit", TRIO, "won", journey="Attic")))
    (shown,) = plays(store)
    with pytest.raises(VeladaError, match="spirit_bonus_stacks"):
        imports.correct(store, shown, replace(shown, bonus=9))
    imports.correct(store, shown, replace(shown, result="lost", right_card=True))
    standing = journeys.load(store, journeys.listing(store)[0].id).journey.standing
    assert (standing.beyond, standing.bonus) == (0, 1)


def test_a_level_stays_drawn_in_the_journey_that_a_corrected_game_leaves(store):
    imports.add(store, sheet(Play("", NIGHT.date, "spirit", TRIO, "won", journey="Attic")))
    (shown,), (journey,) = plays(store), journeys.listing(store)
    levels.save(store, journey.id, Level(shown.id, ghosts=2))
    imports.correct(store, shown, replace(shown, journey=""))
    standing = journeys.load(store, journey.id).journey.standing
    assert (standing.beyond, standing.level, standing.added) == (0, 1, 2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_sources_and_renames_leaves_each_evening_once(store, seed):
    rng, people, evenings = random.Random(seed), ["Ana", "Bruno", "Chloé", "Dara", "Eve"], []
    for number in range(1, 13):
        game, result = rng.choice(["espinas", "spirit"]), rng.choice(["won", "won", "lost"])
        day = NIGHT.date + timedelta(7 * rng.randrange(6))  # so some evenings have several games
        score = rng.choice([40, 55]) if (game, result) == ("espinas", "won") else None
        table = tuple(rng.sample(people[: rng.choice([3, 5])], 3))
        evenings.append(Play(str(number), day, game, table, result, "normal" * (game == "espinas"), score))
    called = {name: [name] for name in people}

    def account():
        """Every evening as a source has it: under any of the names, and with some scores missing."""
        names = {name: rng.choice(called[name]) for name in people}
        return [
            replace(play, players=tuple(names[name] for name in rng.sample(play.players, 3)))
            if rng.random() < 0.7
            else replace(play, players=tuple(map(names.get, play.players)), score=None)
            for play in rng.sample(evenings, len(evenings))
        ]

    kinds = [
        sheet,
        bgstats,
        bgg,
        lambda *kept: sheet(*kept, ids=str),
        lambda *kept: sheet(*kept, ids="G{}".format),
    ]
    readings = []
    for turn, kind in enumerate(rng.sample(kinds, len(kinds))):
        readings.append(kind(*account()))
        for reading in (readings[-1], rng.choice(readings)):
            imports.add(store, reading, update=rng.random() < 0.5)
            assert len(plays(store)) == len(evenings)
        name = rng.choice(sorted({name for play in evenings for name in play.players}))
        called[name].append(players.rename(store, called[name][-1], f"{name} {turn}"))
    assert sorted((p.date, p.game, p.result, sorted(p.players)) for p in plays(store)) == sorted(
        (p.date, p.game, p.result, sorted(called[name][-1] for name in p.players)) for p in evenings
    )


def many(count):
    return sheet(*(replace(NIGHT, date=NIGHT.date - timedelta(days)) for days in range(count)))


def test_the_work_done_under_the_write_lock_does_not_grow_with_the_file(tmp_path):
    def statements(count):
        store, run = Store(tmp_path / str(count)), []
        event.listen(store._writer, "before_cursor_execute", lambda *call: run.append(call[-1]))
        imports.add(store, many(count))
        assert len(plays(store)) == count
        return run  # for each statement, whether Python repeats it

    few = statements(2)
    assert statements(300) == few and few and not any(few)


@pytest.mark.slow
def test_taps_are_taken_all_through_a_long_import(store):
    importer, games = threading.Thread(target=imports.add, args=(store, many(3000))), []
    importer.start()
    while importer.is_alive():
        games.append(spirit.start(store, TRIO, 0))
    assert (len(plays(store)), log.load(store, spirit.SPIRIT, games[-1]).step) == (3000, 1)
