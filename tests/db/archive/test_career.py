from dataclasses import astuple
from datetime import date

from db.archive import career
from engine.espinas import ending
from tests.db.evenings import Kept, eventful, result
from tests.db.seances import seance
from tests.engine.espinas.night import refused


def counted(rates):
    return {label: (hits, of) for label, hits, of in map(astuple, rates)}


def test_a_players_figures_are_those_of_a_history_worked_out_on_paper(store):
    # Ana tells 01:00, which Iñaki forgets, and 02:45, which she recalls. She also recalls one of Bruno's.
    eventful().save(store)
    # She tells six. Chloé forgets the first, all die, and the other five never come up.
    Kept().explore().fail(0, 1, 2, 3).do(ending.finish).save(store)
    result(store, 50, day=date(2024, 5, 6), players=("ANA", "Maya", "Théo"))  # no Scenes, and no fates
    seance(store, seat=0)
    seance(store, seat=0, right_card=False)
    seance(store, seat=1)
    Kept().explore().resolve().do(ending.abandon).save(store)
    Kept().explore().resolve().save(store)

    ana = career.career(store, "ana")
    rates = (ana.nights, ana.survivals, ana.recalled, ana.seances, ana.as_spirit)
    assert [(rate.hits, rate.of) for rate in rates] == [(2, 3), (1, 2), (2, 2), (2, 3), (1, 2)]
    assert (ana.told, ana.since) == (8, date(2024, 5, 6))
    assert counted(ana.remembers) == {"Ana": (1, 1), "Bruno": (1, 1)}
    assert counted(ana.remembered_by) == {"Ana": (1, 1), "Chloé": (0, 1), "Iñaki": (0, 1)}
    assert (career.games(store, "Ana").total, career.games(store, "Maya").total) == (7, 1)


def test_a_player_whose_only_game_is_unfinished_has_an_empty_page_and_a_stranger_none(store):
    Kept().explore().resolve().save(store)
    ana = career.career(store, "Ana")
    assert (ana.since, ana.told, ana.nights.of, ana.remembered_by) == (None, 0, 0, [])
    with refused("no_such_player"):
        career.career(store, "Nobody")
