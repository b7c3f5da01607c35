from itertools import combinations
from math import dist

from engine.spirit import board
from engine.spirit.triangle import Stop, Trace


def test_the_table_spells_all_three_languages():
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZÑ-") == set(board.LETTERS)


def test_each_mark_is_found_where_it_is_drawn_and_clear_of_the_others_and_the_rim():
    assert [board.mark_at(point) for point in board.MARKS.values()] == list(board.MARKS)
    assert min(dist(*pair) for pair in combinations(board.MARKS.values(), 2)) > 19
    assert max(map(board.outwardness, board.MARKS.values())) < 0.9
    assert board.mark_at((30, 25)) is None


def test_a_trace_gives_its_letters_and_the_nearest_ghost():
    assert Trace((Stop("Ñ"), Stop("sun"), Stop("-"), Stop("U"))).spelt == "Ñ-U"
    ends = [Trace(path=((0, 0, 0), (900, x // 2, y // 2))) for x, y in board.PLACES]
    assert [trace.place for trace in ends] == [0, 1, 2, 3, 4, 5]
