from datetime import UTC, datetime, timedelta

from db.archive import rows
from engine.espinas import abilities, afterword
from engine.spirit import rules
from engine.spirit.facts import LogEntry, Piles
from tests.db import seances
from tests.db.evenings import DAY, Kept, eventful, play, result


def columns(found, *names):
    return [tuple(row[name] for name in names) for row in found]


def test_each_statement_says_which_detail_failed(store):
    game = eventful().save(store)
    Kept().explore().resolve().save(store)  # unfinished
    found = rows.statements(store)
    assert columns(found, "time", "attempt", "recaller") == [
        ("01:30", 1, "Ana"), ("02:00", 1, "Bruno"), ("02:45", 1, "Ana"), ("03:00", 1, "Bruno"),
        ("03:15", 1, "Chloé"), ("03:15", 2, "Chloé"),
    ]  # fmt: skip
    assert found[4] == {
        "id": game, "date": DAY, "time": "03:15", "attempt": 1, "recaller": "Chloé", "location": "Room 905",
        "protagonist": "Bruno", "event": "a wet towel", "location_right": True, "protagonist_right": True,
        "event_right": False,
    }  # fmt: skip


def test_each_character_has_its_fate_and_its_scenes(store):
    eventful().save(store)
    names = ("player", "character", "died", "told", "regressions", "resolved")
    assert columns(rows.characters(store), *names) == [
        ("Ana", "Nieves", False, 2, 2, 2), ("Bruno", "Héctor", False, 3, 2, 2), ("Chloé", "", False, 1, 2, 1),
        ("Iñaki", "", True, 1, 1, 0),
    ]  # fmt: skip
    Kept().explore().do(abilities.use_ability, 1).win().save(store)
    assert [row["ability_used"] for row in rows.characters(store)[4:]] == [False, True, False, False]


def test_each_exchange_joins_what_was_tapped_with_what_was_written(store):
    game = seances.begin(store)
    seances.play(store, game, rules.give_floor, medium=2)
    seances.play(store, game, rules.refuse_question)
    seances.play(store, game, rules.end_exchange, piles=Piles(2, 1))
    seances.play(store, game, rules.begin_revelation)
    assert rows.exchanges(store) == []
    seances.play(store, game, rules.reveal_ghost, right_card=True, count=3, level=3)
    seances.play(store, game, rules.log_seance, entries=[LogEntry(None, "Who?", "Mother"), LogEntry(1)])
    names = ("exchange", "spirit", "medium", "question", "answer", "refused", "fulfilled", "forgotten")
    assert columns(rows.exchanges(store), *names) == [
        (1, "Ana", "Chloé", "Who?", "Mother", True, 2, 1),
        (2, "Ana", "Bruno", "", "", False, None, None),
        (3, "Ana", None, "", "", False, None, None),
    ]


def test_a_game_lasts_until_its_ending_and_a_night_of_sleep_is_no_part_of_it(store):
    def taken(game, *minutes):
        start = datetime(2026, 3, 14, 21, tzinfo=UTC)
        times = [((start + timedelta(minutes=m)).isoformat(), game, n) for n, m in enumerate(minutes, 1)]
        with store.write() as session:
            sql = "UPDATE step SET at = ? WHERE game_id = ? AND number = ?"
            session.connection().exec_driver_sql(sql, times)

    seance = seances.seance(store)
    seances.play(store, seance, rules.correct_revelation, right_card=False, count=3, level=3)
    taken(seance, 0, 20, 24.5, 40)
    night = Kept().explore().win()
    game, steps = night.save(store), len(night.steps)
    play(store, game, afterword.remark, notes='["Ended",{')
    taken(game, *(2 * step + 600 * (step >= 5) for step in range(steps + 1)))
    result(store, 10)
    Kept().explore().save(store)
    assert rows.durations(store) == {seance: 24.5, game: 2 * (steps - 2)}
