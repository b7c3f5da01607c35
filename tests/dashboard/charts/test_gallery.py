from datetime import date

import pytest

from dashboard.charts import rates
from dashboard.charts.gallery import CHARTS, chart
from dashboard.shell.i18n import speaking
from db.archive import players, stats
from db.archive.history import Board
from db.archive.stats import Rate, Scope
from engine.text import LANGUAGES
from tests.db.evenings import eventful, result
from tests.db.seances import seance


def traces(drawn):
    return {trace.name: list(trace.y) for trace in drawn.figure.data}


def notes(drawn):
    return [note.text for note in drawn.figure.layout.annotations]


def test_an_empty_history_has_no_chart(store):
    assert [chart(store, name, Scope()) for name in CHARTS] == [None] * len(CHARTS)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_one_game_of_each_kind_fills_every_chart(store, lang):
    eventful().save(store)
    seance(store, right_card=False)
    with speaking(lang):
        assert [name for name in CHARTS if not chart(store, name, Scope()).figure.data] == []


def test_the_record_only_rises_and_losses_lie_below_every_score(store):
    for score in (30, -25, None, 60, 50):
        result(store, score)
    drawn = chart(store, "scores", Scope())
    assert traces(drawn) == {"Record": [30, 30, 60, 60, 60], "Won": [30, -25, 60, 50], "Lost": [-55]}
    assert drawn.note == "The record is 60. The last 2 wins average 55, against 3 for the 2 before."
    _, won, lost = drawn.figure.data
    assert won.marker.symbol != lost.marker.symbol
    assert won.x[0] < won.x[1] < lost.x[0] < won.x[2]  # one evening's games do not hide each other


def test_a_group_that_always_loses_sees_its_progress_and_a_play_without_the_count_is_left_out(store):
    for resolved in (0, 1, 2, None, 2, 4, 5):
        result(store, resolved=resolved, mode="easy")
    drawn = chart(store, "scenes_recalled", Scope(Board("easy", False)))
    assert traces(drawn) == {"Average of 5": [1.8, 2.8], "Lost": [0, 1, 2, 2, 4, 5]}
    assert drawn.note == "The last 3 games average 3.7 Scenes, against 1 for the 3 before."
    assert drawn.figure.layout.yaxis.range == (-0.5, 7.5)
    with speaking("fr"):
        assert "3,7" in chart(store, "scenes_recalled", Scope()).note


def test_a_cut_chart_says_so_and_starts_from_the_earlier_record(store, monkeypatch):
    monkeypatch.setattr(stats, "MOST_POINTS", 2)
    for score in (90, 10, 20):
        result(store, score)
    drawn = chart(store, "scores", Scope())
    assert traces(drawn)["Record"] == [90] * 3
    assert drawn.note.startswith("The record is 90.")
    assert drawn.note.endswith("the latest 2 of 3 games.")


def test_a_lone_loss_is_drawn_on_a_dated_axis_in_the_readers_language(store):
    result(store, None, day=date(2026, 8, 1))
    with speaking("fr"):
        drawn = chart(store, "scores", Scope())
    assert (len(drawn.figure.data), drawn.figure.layout.xaxis.ticktext) == (1, ("1 août<br>2026",))


def test_every_rate_shows_its_count_and_names_stay_text(store):
    eventful().save(store)
    players.rename(store, "Chloé", "<b>$x$</b>")
    shown = notes(chart(store, "recall_by_player", Scope()))
    assert shown[:2] == ["Ana", "100% · 2 of 2"]
    assert shown[4:] == ["&lt;b&gt;&#36;x&#36;&lt;/b&gt;", "50% · 1 of 2", "Iñaki", "0% · 0 of 1"]


def test_a_crowd_is_cut_to_those_who_played_most():
    crowd = [Rate("Guest", 1, 1), *(Rate(str(n), n, 20) for n in range(rates.MOST_BARS))]
    assert [rate.label for rate in rates.league(crowd)] == [str(n) for n in reversed(range(rates.MOST_BARS))]


def test_the_grid_has_a_row_for_each_who_recalls_and_a_column_for_each_who_told(store):
    eventful().save(store)
    figure = chart(store, "recall_by_pair", Scope()).figure
    assert figure.layout.xaxis.ticktext == ("Ana", "Bruno", "Chloé", "Iñaki")
    assert [list(row) for row in figure.data[0].text] == [
        ["1/1", "1/1", "", ""], ["", "1/1", "", "1/1"], ["", "1/1", "0/1", ""], ["0/1", "", "", ""],
    ]  # fmt: skip
