from dataclasses import astuple
from datetime import date

from db.archive import stats
from db.archive.history import Board
from db.archive.stats import Scope
from db.games.results import table_key
from engine.espinas import adjustments, ending, setup, thorns
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance

ALL = Scope()


def counted(rates):
    return {label: (hits, of) for label, hits, of in map(astuple, rates)}


def values(series):
    return [point.value for point in series.points]


def test_recall_is_counted_by_time_player_and_narrator(store):
    eventful().save(store)
    by_time = counted(stats.recall_by_time(store, ALL))
    assert [time for time, rate in by_time.items() if rate == (0, 1)] == ["01:00", "02:30"]
    assert list(by_time.values()).count((1, 1)) == 5
    assert counted(stats.recall_by_player(store, ALL)) == {
        "Ana": (2, 2), "Bruno": (2, 2), "Chloé": (1, 2), "Iñaki": (0, 1)
    }  # fmt: skip
    assert counted(stats.recall_by_narrator(store, ALL)) == {"own": (2, 3), "others": (3, 4)}


def test_every_truce_is_accounted_for_once(store):
    eventful().save(store)
    spent = {"looks": (1, 8), "retries": (1, 8), "saves": (1, 8), "unspent": (5, 8)}
    assert counted(stats.truces(store, ALL)) == spent


def test_a_scene_that_never_came_up_is_not_forgotten(store):
    Kept().explore().fail(0, 1, 2, 3).do(ending.finish).save(store)
    assert counted(stats.recall_by_time(store, ALL)) == {"01:00": (0, 1)}


def test_a_character_is_one_however_it_was_spelt(store):
    eventful().save(store)
    eventful().save(store)
    Kept().do(setup.describe_character, 1, "hector").explore().fail(1).win().save(store)
    assert counted(stats.deaths(store, ALL)) == {"Nieves": (0, 3), "Héctor": (1, 3), "": (2, 6)}


def test_abandoned_and_unfinished_games_count_for_nothing(store):
    Kept().explore().resolve(2).do(ending.abandon).save(store)
    Kept().explore().resolve(2).save(store)
    result(store, kind="spirit", result="abandoned")
    counts = (stats.recall_by_time, stats.truces, stats.deaths, stats.wins_by_player_count)
    assert [count(store, ALL) for count in counts] == [[]] * 4
    assert stats.scores(store, ALL).total == 0


def test_scores_are_filtered_by_mode_group_and_dates(store):
    result(store, 10, day=date(2025, 1, 1))
    result(store, 20, day=date(2025, 2, 1), players=("chloé", "ANA", "Bruno"))
    result(store, None, day=date(2025, 3, 1), players=("Ana", "Bruno", "Maya"))
    result(store, 40, day=date(2025, 4, 1), mode="easy")
    result(store, result="won")  # no score to draw
    normal, regulars = Board("normal"), table_key(("Ana", "Bruno", "Chloé"))
    assert values(stats.scores(store, Scope(normal))) == [10, 20, None]
    assert values(stats.scores(store, Scope(group=regulars))) == [10, 20, 40]
    assert values(stats.scores(store, Scope(since=date(2025, 2, 1), until=date(2025, 3, 1)))) == [20, None]
    assert list(stats.groups(store)) == [regulars, table_key(("Ana", "Bruno", "Maya"))]


def test_a_long_history_is_cut_but_keeps_its_record(store, monkeypatch):
    monkeypatch.setattr(stats, "MOST_POINTS", 2)
    for score in (90, None, 30, 95, 40):
        result(store, score)
    series = stats.scores(store, ALL)
    assert (values(series), series.total, series.earlier_best) == ([95, 40], 5, 90)


def test_seances_are_counted_by_spirit_players_and_missed_condition(store):
    seance(store, seat=0)
    seance(store, seat=0, right_card=False)
    seance(store, seat=1, level=5)
    seance(store, seat=1, level=4)
    result(store, kind="spirit")  # lost, and nothing more is known
    assert counted(stats.wins_by_spirit(store, ALL)) == {"Ana": (1, 2), "Bruno": (0, 2)}
    assert counted(stats.wins_by_player_count(store, ALL)) == {"3": (0, 1), "4": (1, 4)}
    assert counted(stats.missed_conditions(store, ALL)) == {
        "card": (1, 3),
        "listening": (2, 3),
        "both": (0, 3),
    }
    assert values(stats.margins(store, Scope(Board("easy")))) == [0, 0, -2, -1]


def test_details_are_counted_on_first_statements_that_were_judged(store):
    eventful().save(store)  # five first statements, of which one has the wrong Event and is retried
    night = Kept().explore().state("01:00", 1, "Attic", "doll hanging from a wire")  # only the Event is right
    night.do(thorns.take_thorn).do(thorns.strike, []).state("01:30", 0)  # only its protagonist is ever judged
    for seat in range(4):
        night.do(adjustments.kill, seat)
    night.do(ending.finish).save(store)
    wrong = {"location": (1, 6), "protagonist": (1, 7), "event": (1, 6)}
    assert counted(stats.forgotten_details(store, ALL)) == wrong


def test_recall_is_counted_by_who_recalled_whose_scene(store):
    eventful().save(store)
    assert {pair: (rate.hits, rate.of) for pair, rate in stats.recall_by_pair(store, ALL).items()} == {
        ("Ana", "Ana"): (1, 1), ("Ana", "Bruno"): (1, 1), ("Bruno", "Bruno"): (1, 1),
        ("Bruno", "Iñaki"): (1, 1), ("Chloé", "Bruno"): (1, 1), ("Chloé", "Chloé"): (0, 1),
        ("Iñaki", "Ana"): (0, 1),
    }  # fmt: skip


def test_a_half_always_goes_away_from_zero():
    assert [stats.Rate("", hits, 8).percent for hits in (1, 3, 5, 7)] == [13, 38, 63, 88]
    assert [stats.rounded(total, 2) for total in (5, 15, -5, -15)] == [3, 8, -3, -8]
