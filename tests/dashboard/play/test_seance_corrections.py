from db.games import log
from db.games.spirit import SPIRIT
from engine.spirit import conscience, dealing, rules
from engine.spirit.facts import Piles
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import state
from tests.engine.espinas.night import refused
from tests.engine.spirit.table import Dealt, Table


def unveiled():
    return Dealt().exchange().exchange().exchange().choose().play(dealing.unveil)


def test_a_dealt_seance_refuses_a_corrected_level_that_contradicts_its_card():
    table = unveiled()
    level = table.game.cards.ghost.level
    with refused("spirit_level_on_card"):
        table.play(rules.correct_revelation, True, Piles(9, 0), level + 1, confirmed=True)
    assert table.play(rules.correct_revelation, False, Piles(9, 0), level).game.result == "lost"


def test_the_correction_of_a_dealt_seance_does_not_ask_for_the_level(store):
    table = unveiled()
    game = log.start(store, SPIRIT, table.facts)
    screen = Paper(store, "spirit", game).tap("Correct the result")
    assert "level" not in screen.page.boxes
    screen.fill(right="no").send({}, kind="move", name="correct_revelation")
    verdict = state(store, game).revelation
    assert (verdict.won, verdict.level) == (False, table.game.cards.ghost.level)


def test_readings_reach_the_log_when_the_table_ends_each_exchange_by_its_count():
    table = Table()
    for number, word in enumerate(("ash", "bell", "crow")):
        table.play(conscience.jot, 1, {number: word}).play(rules.end_exchange, Piles(3, 0))
        table.play(conscience.jot, 2, {number: word.upper()})  # This Medium finishes after the count.
    table.play(rules.reveal_ghost, True, Piles(9, 0), 2)
    assert [entry.readings[1:3] for entry in table.game.log] == [
        ("ash", "ASH"),
        ("bell", "BELL"),
        ("crow", "CROW"),
    ]
