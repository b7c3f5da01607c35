import pytest

from dashboard.charts import journey as charts
from engine.spirit.journey import Ending, Level, Start, derive

JOURNEY = derive(
    Start(level=2, beyond=2),
    [
        Ending("a", "beyond", "<b>Ada</b> %{x}", True, 5, 4),
        Level("a", "A chapter that is not for charts", ghosts=3),
        Ending("b", "stays", "", True, 1, 4),
        Ending("c", "limbo"),  # from a spreadsheet, with no counts
    ],
)


def series(figure):
    return {trace.name: list(zip(trace.x, trace.y, strict=True)) for trace in figure.data}


def test_the_path_marks_each_game_with_its_fate_at_the_level_reached():
    assert series(charts.path(JOURNEY)) == {
        None: [(0, 2), (1, 3), (2, 3), (3, 3)],
        "To the Beyond": [(1, 3)],
        "Stayed": [(2, 3)],
        "To Limbo": [(3, 3)],
    }


def test_every_ghost_is_somewhere_after_every_game():
    places = {trace.name: trace.y for trace in charts.ghosts(JOURNEY).data}
    assert [sum(column) for column in zip(*places.values(), strict=True)] == [32, 35, 35, 35]
    assert (places["Waiting"], places["In Limbo"]) == ((0, 0, 1, 0), (0, 0, 0, 1))


def test_listening_is_charted_against_the_level_with_its_margin():
    figure = charts.listening(JOURNEY)
    drawn = series(figure)
    assert (drawn["Enough"], drawn["Short"], drawn["Level asked"]) == ([(1, 5)], [(2, 1)], [(1, 4), (2, 4)])
    assert figure.data[-1].text == ("+1", "−3")


@pytest.mark.parametrize("draw", [charts.path, charts.ghosts, charts.listening])
def test_charts_show_no_chapter_and_keep_nicknames_as_text(draw):
    drawn = str(draw(JOURNEY).to_dict())
    assert "A chapter" not in drawn
    assert "<b>Ada" not in drawn
    assert "Ada</b> %{x}" not in drawn


def test_a_journey_with_no_games_still_has_charts():
    empty = derive(Start(), [])
    assert series(charts.ghosts(empty))["In the pile"] == [(0, 32)]
    assert series(charts.path(empty))[None] == [(0, 0)]
    assert series(charts.listening(empty))["Enough"] == []


def test_a_stretch_of_a_long_journey_keeps_its_game_numbers_and_levels():
    history = [each for n in range(9) for each in (Ending(str(n), "beyond"), Level(str(n), ghosts=3))]
    stretch = derive(Start(), history).stretch(4, 6)
    line, pile = charts.path(stretch).data[0], charts.ghosts(stretch).data[-1]
    assert (line.x, line.y, pile.x, pile.y) == ((4, 5, 6), (4, 5, 6), (4, 5, 6), (40, 42, 44))
