from datetime import date

from dashboard.book import journeys as paths
from dashboard.book import season
from dashboard.book.honours import honours
from db.archive import history
from db.games import journeys, levels
from engine.espinas import ending
from engine.spirit.journey import Level
from tests.dashboard.stories.nights import total_loss
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance


def games(store):
    return history.between(store, date.min, date.max)


def holders(store):
    return {
        key: [(holder.name, holder.deed) for holder in honour.holders] + [honour.note] * bool(honour.note)
        for key, honour in honours(games(store)).items()
    }


def test_players_who_tie_share_an_honour_and_an_abandoned_night_counts_for_none(store):
    eventful().save(store)
    Kept().explore().fail(0, 1).do(ending.abandon).save(store)
    assert holders(store) == {
        "memory": [("Ana", "2 Scenes of 2"), ("Bruno", "2 Scenes of 2")],
        "narrator": [("Bruno", "2 Scenes of 2"), ("Iñaki", "1 Scene of 1")],
        "deaths": [("Iñaki", "1 Character of 1")],
        "miss": ["No night was lost."],
    }


def test_a_guests_one_scene_is_too_few_for_the_best_memory(store):
    for _ in range(2):
        eventful().save(store)
    Kept(5).explore().win().save(store)
    assert [name for name, _ in holders(store)["memory"]] == ["Ana", "Bruno"]


def test_the_nearest_miss_counts_the_scenes_left_and_says_how_many_more_tie(store):
    total_loss().save(store)
    result(store, resolved=7, title="Three left")
    result(store, title="Unknown")
    for number in range(5):
        result(store, mode="easy", resolved=5, title=f"Easy {number}")
    named = [(f"Easy {number}", "2 Scenes unresolved") for number in range(4)]
    assert holders(store)["miss"] == [*named, "1 more shares it."]


def test_an_honour_that_the_records_cannot_give_says_so(store):
    result(store, dead=3)
    result(store, kind="spirit", result="won")
    assert [type(each) for held in holders(store).values() for each in held] == [str] * 6


def test_the_honours_of_spirit(store):
    seance(store, seat=1)
    seance(store, level=5, ghost="Far", seat=1)
    seance(store, level=4, ghost="Near")
    seance(store, right_card=False, ghost="Wrong")
    assert holders(store) == {"spirit": [("Bruno", "1 séance of 2")], "unheard": [("Near", "Short by 1")]}


def test_a_season_is_ranked_as_history_ranks(store):
    for score in (50, None, 0, 95, -5, 95):
        result(store, score)
    result(store, result="won")
    result(store, result="abandoned")
    (board,) = season.rankings(games(store))
    ranking = history.ranking(store, history.Board("normal"))
    assert [(row["game"], row["rank"]) for row in board["rows"]] == [
        (entry.id, str(ranking.ranks.get(entry.id, ""))) for entry in ranking.page.entries
    ]


def test_a_journeys_path_is_the_stretch_that_the_season_covers(store):
    journey = journeys.create(store, "Fridays")
    for name in ("One", "Two", "Three"):
        game = seance(store, journey, ghost=name)
        levels.save(store, journey, Level(game, f"After {name}"))
    ((tale, stops),) = paths.paths(store, games(store)[1:2])
    assert tale.lead == "Level 2, with 2 in the Beyond and 0 in Limbo"
    assert [(stop.mark, stop.heading.text, stop.lines[0].text) for stop, _ in stops] == [
        ("2", "Two", "The Ghost went to the Beyond."),
        ("", "Between-Worlds, level 2", "After Two"),
    ]
