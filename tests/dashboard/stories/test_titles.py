import pytest

from dashboard.shell.i18n import speaking
from dashboard.stories import titles
from dashboard.stories.wording import say
from db.archive import history
from engine.espinas import afterword, ending
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from engine.text import LANGUAGES
from tests.dashboard.stories.nights import silent
from tests.db import seances
from tests.db.evenings import eventful, play, result


def title(store, game):
    return titles.title(history.entry(store, game))


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_three_like_games_in_one_evening_have_three_titles(store, lang):
    for begin in (
        lambda: silent().win().save(store),
        lambda: silent().fail(0, 1, 2, 3).do(ending.finish).save(store),
        lambda: eventful().save(store),
        lambda: seances.seance(store),
    ):
        with speaking(lang):
            assert len({title(store, begin()) for _ in range(3)}) == 3


def test_suggestions_come_from_the_nights_cards_and_the_tables_own_title_outranks_them(store):
    game = eventful().save(store)
    suggested = ["Doll at 01:00", "Metal punch, fifteen years later", "Window, 01:00"]
    assert titles.suggestions(history.entry(store, game)) == suggested
    play(store, game, afterword.polish_story, title="The Wire", notes={}, epilogue="", comment="")
    assert title(store, game) == "The Wire"


def test_a_seance_goes_by_its_ghost_or_its_answers_and_an_imported_play_by_its_day(store):
    game = seances.seance(store)
    seances.play(store, game, rules.log_seance, entries=[LogEntry(answer="cold"), LogEntry(answer="well")])
    found = [title(store, each) for each in (game, seances.seance(store, ghost="The Bride"), result(store))]
    assert found == ["Cold, well", "The Bride", "The night of 14 March 2026"]


def test_french_elides_before_a_name_and_spanish_counts_its_hours():
    with speaking("fr"):
        said = [say("tale.title.dead", name="Iñaki"), say("tale.title.forgot", name="Élise")]
        said.append(say("tale.title.dead", name="Bruno"))
    assert said == ["La dernière nuit d’Iñaki", "Ce qu’Élise a oublié", "La dernière nuit de Bruno"]
    with speaking("es"):
        said = [say("tale.title.thorn", time=time) for time in ("01:30", "02:00")]
        assert "e Iñaki otra" in say("tale.deed.boon", name="Ana", names="Iñaki")
    assert said == ["La Espina de la 01:30", "La Espina de las 02:00"]
