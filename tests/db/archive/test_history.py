from datetime import date

from db.archive import history, rows
from db.archive.history import PAGE, Board
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas import ending
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance
from tests.db.steps import last_step
from tests.engine.espinas.night import refused

NORMAL = Board("normal")


def ids(page):
    return [entry.id for entry in page.entries]


def test_equal_scores_share_a_rank_and_the_next_one_skips(store):
    low, high, tied, also = (result(store, score) for score in (-5, 80, 55, 55))
    assert [history.rank(store, game) for game in (high, tied, also, low)] == [(1, 4), (2, 4), (2, 4), (4, 4)]
    ranking = history.ranking(store, NORMAL)
    assert ids(ranking.page) == [high, tied, also, low]
    assert ranking.ranks == {high: 1, tied: 2, also: 2, low: 4}


def test_modes_and_starter_decks_rank_apart(store):
    boards = [Board("normal"), Board("easy"), Board("easy", starter=True)]
    played = [result(store, 10 * n, mode=b.mode, starter=b.starter) for n, b in enumerate(boards)]
    assert set(history.boards(store)) == set(boards)
    assert [history.rank(store, game) for game in played] == [(1, 1)] * 3
    assert [ids(history.ranking(store, board).page) for board in boards] == [[game] for game in played]


def test_a_loss_is_shown_unranked_below_even_a_negative_score(store):
    lost, unscored, won = result(store), result(store, result="won"), result(store, -10)
    ranking = history.ranking(store, NORMAL)
    assert (ids(ranking.page), ranking.ranks, ranking.ranked) == ([won, lost, unscored], {won: 1}, 1)
    assert history.rank(store, lost) is history.rank(store, unscored) is None


def test_an_abandoned_game_is_in_the_history_and_never_in_a_ranking(store):
    game = Kept().explore().resolve().do(ending.abandon).save(store)
    assert ids(history.latest(store)) == [game]
    assert history.rank(store, game) is None
    assert history.boards(store) == ids(history.ranking(store, Board("easy")).page) == []


def test_an_unfinished_game_is_nowhere_and_an_undone_ending_leaves(store):
    open_game, game = Kept().explore().save(store), eventful().save(store)
    assert (ids(history.latest(store)), history.rank(store, game)) == ([game], (1, 1))
    log.undo(store, ESPINAS, game, last_step(store, game))
    assert (history.latest(store).total, history.rank(store, game), rows.scenes(store)) == (0, None, [])
    with refused("story_unfinished"):
        history.entry(store, open_game)


def test_both_games_and_imported_plays_are_listed_by_the_day_played(store):
    night, spirit = eventful().save(store, date(2020, 5, 2)), seance(store)
    old, same_day = result(store, 40, day=date(2019, 1, 1)), result(store, 40, day=date(2020, 5, 2))
    assert ids(history.latest(store)) == [spirit, same_day, night, old]
    assert ids(history.latest(store, "spirit")) == [spirit]
    assert history.entry(store, night).players == ("Ana", "Bruno", "Chloé", "Iñaki")


def test_pages_hold_every_game_once_and_a_tie_keeps_its_rank_across_them(store):
    played = [result(store, 50) for _ in range(PAGE + 2)]
    first, second = history.latest(store), history.latest(store, page=2)
    assert (ids(first) + ids(second), first.last) == (played[::-1], 2)
    assert history.ranking(store, NORMAL, 2).ranks == dict.fromkeys(played[PAGE:], 1)
    assert [history.latest(store, page=page).number for page in (-3, 10**30)] == [1, 2]


def test_deleting_a_game_moves_the_others_up(store):
    best, second = result(store, 90), result(store, 20)
    log.delete(store, best)
    assert (history.rank(store, second), history.rank(store, best)) == ((1, 1), None)


def test_the_group_left_off_at_its_last_night_its_usual_mode_and_its_first_record(store):
    assert (history.last_night(store), history.record(store, Board("easy")), history.kinds(store)) == (
        None,
        None,
        [],
    )
    result(store, 90, day=date(2025, 1, 1))
    first = result(store, 40, mode="easy", day=date(2025, 2, 1))
    last = result(store, 40, mode="easy", day=date(2025, 3, 1))
    result(store, kind="spirit", result="abandoned", day=date(2025, 4, 1))
    assert (history.last_night(store).id, history.record(store, Board("easy")).id) == (last, first)
    assert (history.boards(store), history.kinds(store)) == ([Board("easy"), Board("normal")], ["espinas"])
