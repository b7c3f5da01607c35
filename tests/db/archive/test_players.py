import pytest

from db.archive import history, players, plays, stats
from db.games import doctor, log
from db.games.espinas import ESPINAS
from db.games.results import table_key
from db.sqlite import backup
from tests.db.evenings import Kept, eventful, result
from tests.engine.espinas.night import refused


def tally(store):
    return {player.name: (player.games, player.won) for player in players.roster(store)}


def test_a_renamed_player_changes_in_every_game_and_the_database_stays_sound(store):
    ended, unfinished = eventful().save(store), Kept().save(store)
    assert players.rename(store, "chloé", "  Zoé  B ") == "Zoé B"
    seated = ("Ana", "Bruno", "Zoé B", "Iñaki")
    assert history.entry(store, ended).players == plays.play(store, ended).players == seated
    assert log.load(store, ESPINAS, unfinished).state.players == seated
    assert list(stats.groups(store)) == [table_key(seated)]
    assert doctor.examine(store) == (2, [])


def test_a_name_may_change_only_its_case(store):
    result(store, 10, players=("ana", "Bruno", "Chloé"))
    players.rename(store, "ana", "Ana")
    assert list(tally(store)) == ["Ana", "Bruno", "Chloé"]


@pytest.mark.parametrize(
    ("name", "new", "key"),
    [
        ("Ana", "BRUNO", "player_exists"),
        ("Ana", " ", "empty_name"),
        ("Ana", "x" * 31, "too_long"),
        ("Nobody", "Maya", "no_such_player"),
    ],
)
def test_a_refused_name_changes_nothing(store, name, new, key):
    result(store, 10)
    before = tally(store)
    with refused(key):
        players.rename(store, name, new)
    assert tally(store) == before


def test_merging_joins_two_histories_and_their_groups_after_a_backup(store):
    result(store, 10)
    result(store, None, players=("Anna", "Bruno", "Chloé"))
    result(store, result="abandoned")
    assert len(stats.groups(store)) == 2
    players.merge(store, "Anna", "ana")
    assert tally(store) == {"Ana": (2, 1), "Bruno": (2, 1), "Chloé": (2, 1)}
    assert len(stats.groups(store)) == 1
    (kept,) = backup.listing(store.folder)
    assert b"Anna" in kept.path.read_bytes()


def test_two_who_sat_in_one_game_cannot_be_merged_even_if_it_is_unfinished(store):
    Kept().save(store)
    with refused("merge_sat_together"):
        players.merge(store, "Ana", "Bruno")
    with refused("merge_with_self"):
        players.merge(store, "Ana", "ANA")
    assert (len(tally(store)), backup.listing(store.folder)) == (4, [])
