from datetime import date

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from db.archive import history, players, search
from db.games import journeys, log
from engine.espinas import afterword, ending
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from tests.db import seances
from tests.db.evenings import AWKWARD, Kept, eventful, play, result


def found(store, query, kind=None):
    return [entry.id for entry in search.search(store, query, kind).entries]


@pytest.mark.parametrize(
    "query",
    ["SÓTANO", "sotano", "sota", "lodz", "cœur", "coeur", "strasse", "O'Neil", "half-elf", "neil sotano"],
)
def test_a_story_is_found_whatever_the_accents_case_or_order(store, query):
    game = eventful("El sótano de Łódź, un cœur, Straße, O’Neil the half-elf").save(store)
    eventful("Something else").save(store)
    assert found(store, query) == [game]


def test_every_word_must_be_there_and_numbers_and_short_words_whole(store):
    game = eventful("Fog in 19050").save(store)
    assert found(store, "905") == found(store, "ceiling towel doll in") == [game]
    assert [found(store, query) for query in ("fog sunshine", "190", "fo", "eiling", "", "?!")] == [[]] * 6


def test_the_operators_of_fts5_are_only_words(store):
    game = eventful("fog or not").save(store)
    assert found(store, "fog NOT doll") == found(store, '"fog*') == [game]
    assert found(store, "sunshine OR fog") == found(store, "words:fog") == []


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck))
@given(st.text(st.characters() | st.sampled_from("\"'*^:-+(){}\\%_; \0"), max_size=40))
@example("\ud800 NEAR(a b) " + AWKWARD)
@example("word " * 100_000)
def test_any_query_is_safe(store, query):
    if not history.latest(store).total:
        result(store, 10, notes="zzyzx", players=())
    assert found(store, query) == []


def test_an_unfinished_game_is_never_found(store):
    game = Kept().explore().save(store)
    assert found(store, "doll") == found(store, "ana") == []
    play(store, game, ending.abandon)
    assert found(store, "doll") == found(store, "ana") == [game]


def test_search_follows_polishing_renaming_and_deleting(store):
    game = eventful("Fog").save(store)
    play(
        store,
        game,
        afterword.polish_story,
        title="Nocturne",
        notes={"01:00": "Mist"},
        epilogue="Dawn",
        comment="",
    )
    players.rename(store, "Chloé", "Zoé")
    assert found(store, "nocturne mist dawn zoe") == [game]
    assert found(store, "fog") == found(store, "chloe") == []
    log.delete(store, game)
    assert found(store, "mist") == []


def test_a_seance_is_found_by_its_answers_ghost_and_journey(store):
    game = seances.seance(store, journeys.create(store, "Vendredi"), ghost="La Mariée")
    seances.play(store, game, rules.log_seance, entries=[LogEntry(1, "Who?", "lantern")])
    assert found(store, "vendredi mariee lantern") == found(store, "lantern", "spirit") == [game]
    assert found(store, "lantern", "espinas") == []


def test_a_result_quotes_the_passage_as_it_was_typed(store):
    night = history.entry(store, eventful("La muñeca del Sótano").save(store))
    past = history.entry(store, result(store, 10, notes="Un sótano más"))
    assert search.passage(store, night, "doll sotano muneca") == "La muñeca del Sótano"
    assert search.passage(store, past, "sotano") == "Un sótano más"
    assert search.passage(store, night, "ceiling") == "The ceiling came down"
    assert search.passage(store, past, "ana") == search.passage(store, night, "bruno") == ""


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("March", "ab"), ("marzo", "ab"), ("MARS", "ab"), ("août", "c"), ("2025", "ac"), ("march 2026", "b"),
        ("14 de marzo de 2026", "b"), ("1er août", "c"), ("2025-03", "a"), ("14/03/2026", "b"),
        ("mars Maya", "a"), ("Marc", ""), ("14", ""), ("april", ""), ("2024", ""),
    ],
)  # fmt: skip
def test_a_game_is_found_by_its_month_or_year(store, query, found):
    games = {
        result(store, day=date(2025, 3, 2), players=("Ana", "Bruno", "Maya")): "a",
        result(store, day=date(2026, 3, 14)): "b",
        result(store, day=date(2025, 8, 1)): "c",
    }
    assert "".join(sorted(games[entry.id] for entry in search.search(store, query).entries)) == found
