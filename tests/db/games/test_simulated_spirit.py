import pytest
from sqlmodel import select

from dashboard.commands.serve import DEMO_GAMES, DEMO_SEED
from db.archive.plays import plays
from db.decks import spirit as deck
from db.games import journeys, log
from db.games.doctor import examine
from db.games.simulate import simulate
from db.games.spirit import SPIRIT
from db.sqlite.store import Store
from db.sqlite.tables import StepRow


def test_even_two_simulated_games_are_one_of_each_kind_with_a_journey(store):
    simulate(store, 2, seed=1)
    assert [(play.game, bool(play.journey)) for play in plays(store)] == [
        ("espinas", False),
        ("spirit", True),
    ]


@pytest.mark.slow
def test_simulated_journeys_follow_the_rules_and_the_seed(store, tmp_path):
    twin = Store(tmp_path / "twin")
    for each in (store, twin):
        simulate(each, 57, seed=5)
    assert plays(store) == plays(twin)
    assert {play.journey for play in plays(store) if play.game == "spirit"} == {"", "The Friday circle"}
    simulate(store, 3, seed=5)
    campaigns = [journeys.load(store, each.id) for each in journeys.listing(store)]
    assert sorted(campaign.built_in for campaign in campaigns) == [False, False]
    seances = [log.load(store, SPIRIT, play.id).state for play in plays(store) if play.game == "spirit"]
    assert len({(bool(game.cards), bool(game.journey)) for game in seances}) == 3
    answers = [(each, game.spirit) for game in seances if game.cards for each in game.past]
    assert {each.trace.spelt == each.jottings[seat].upper() for each, seat in answers} == {True}
    for campaign in campaigns:
        assert campaign.journey.owed == ()
        waiting = 0
        for stage in campaign.journey.stages:
            assert log.load(store, SPIRIT, stage.ending.game).state.bonus == waiting
            waiting = stage.standing.bonus
    assert examine(store) == (60, [])


@pytest.mark.slow
def test_the_demo_shows_no_chapter_and_no_ghost_of_the_built_in_journey(store):
    simulate(store, DEMO_GAMES, DEMO_SEED)
    assert [each.built_in for each in journeys.listing(store)] == [False]
    with store.read() as session:
        facts = "".join(session.exec(select(StepRow.facts)))
    named = {ghost.id for ghost in deck.ghosts("en", deck.LEVELS) if ghost.vision in facts}
    assert named and named <= {ghost.id for ghost in deck.ghosts("en")}
