from dashboard.reports.journey_changes import journey_changes
from db.games import journeys, levels
from engine.spirit import rules
from engine.spirit.journey import Ending, Level
from tests.db.seances import begin, play, seance


def foretold(store, box, game, fate):
    return journey_changes(journeys.load(store, box), game, Ending(game, fate) if fate else None)


def test_a_loss_corrected_to_a_win_earns_a_level_and_takes_the_bonus_away(store):
    box = journeys.create(store, "Thursdays")
    assert foretold(store, box, seance(store, box, right_card=False), "beyond") == [
        "This game's Ghost goes to the Beyond.",
        "Waiting: from 1 to 0.",
        "In the Beyond: from 0 to 1.",
        "You earn a level of Between-Worlds.",
    ]


def test_only_a_level_that_was_drawn_is_said_to_stay_drawn(store):
    box = journeys.create(store, "Thursdays")
    game = seance(store, box)
    assert "stays drawn" not in " ".join(foretold(store, box, game, None))
    levels.save(store, box, Level(game))
    assert "stays drawn" in " ".join(foretold(store, box, game, None))


def test_a_game_already_begun_keeps_its_bonus_and_deleting_an_abandoned_one_moves_nothing(store):
    box = journeys.create(store, "Thursdays")
    first, second = seance(store, box, right_card=False), begin(store, box)
    assert "keeps the bonus" in foretold(store, box, first, "limbo")[-1]
    play(store, second, rules.abandon)
    assert foretold(store, box, second, None) == ["No Ghost of the Journey moves."]
