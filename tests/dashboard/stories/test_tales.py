from random import Random

import pytest

from dashboard.shell.i18n import speaking
from dashboard.stories import ended, espinas
from dashboard.stories.chronicle import chronicle
from dashboard.stories.html import article
from db.archive import history
from db.decks.starter import starter_deck
from db.games import journeys, levels, log
from db.games.simulate import simulate
from engine.espinas import adjustments, afterword, ending, exploration, regression, thorns
from engine.espinas.playout import random_move
from engine.espinas.replay import after
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from engine.spirit.journey import Level, Start
from engine.text import LANGUAGES
from tests.dashboard.stories.reading import Read
from tests.db import seances
from tests.db.evenings import Kept, eventful, result
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, refused


@pytest.fixture
def told(store):
    return lambda night: Read(article(ended.tale(store, night.save(store))))


def test_a_story_tells_the_cast_the_night_and_what_was_remembered(told):
    night = eventful().do(afterword.polish_story, "The Wire", {}, "Nobody went back.", "Best night yet")
    told(night).in_order(
        "Espinas · Easy · 14 March 2026", "The Wire",
        "Won with 35 points · 5 Scenes resolved · 2 Thorns · 1 death",
        "Nieves played by Ana Survived", "Iñaki Died of the Thorn of 01:00 · The ceiling came down",
        "That night", "01:00 Window · Nieves", "doll; hanging from a wire", "Fog on the stairs",
        "03:15 Room 905",
        "Fifteen years later", "03:15 Room 905 · Chloé remembered", "a look at the Location", "a wet towel",
        "Memory failed on the Event.", "another try", "rusted metal punch", "earned 3 Truces",
        "01:00 Window · Iñaki could not remember", "A Truce saved Nieves", "The Thorn killed Iñaki.",
        "02:30 Chloé could not remember", "The Thorn killed nobody.",
        "Chloé gained 3 Truces. “A lucky card”", "Epilogue Nobody went back.", "Best night yet",
    )  # fmt: skip


def test_a_night_with_nothing_typed_still_reads_as_a_story(told):
    night = Kept()
    for narrator in (ANA, BRUNO, BRUNO, ANA, CHLOE, ANA, BRUNO):
        night.do(exploration.tell_scene, narrator)
    read = told(night.win())
    read.in_order(
        "Nieves went in first", "The story passed to Héctor",
        "Héctor pressed on",
        "It came back to Nieves", "The night turned black for Chloé",
        "Héctor saw how it ended", "Chloé remembered",
    )  # fmt: skip
    assert [word for word in ("Event", "Epilogue", "remark", "decided", "None") if word in read.text] == []


def test_dealt_cards_bring_their_texts(told):
    night = Kept(cards=starter_deck("en"), dealt=True, starter=True).explore().fail(ANA).win()
    deal = night.game.deal
    texts = [card.text for pair in zip(deal.locations, deal.events, strict=True) for card in pair]
    told(night).in_order("Easy, starter deck", *texts, deal.thorns[0].title, deal.thorns[0].text)


def test_the_cast_gives_the_death_that_lasted(told):
    night = Kept().explore().fail(ANA).do(adjustments.revive, ANA).do(adjustments.kill, ANA, "A curse")
    night.do(adjustments.kill, BRUNO).do(adjustments.revive, BRUNO).fail(BRUNO).win()
    told(night).in_order(
        "Ana Died · A curse", "Bruno Died of the Thorn of 01:30", "Nieves came back to life."
    )


def test_a_game_abandoned_during_a_thorn_claims_no_outcome_for_it(told):
    night = Kept().explore().do(regression.name_time, "01:00").do(thorns.take_thorn).do(ending.abandon)
    text = told(night).text
    assert "Abandoned" in text
    assert [word for word in ("Survived", "killed") if word in text] == []


def test_an_unfinished_game_has_no_story(store):
    night = Kept().explore()
    with refused("story_unfinished"):
        ended.tale(store, night.save(store))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_game_can_be_told_wherever_it_stopped(store, lang):
    rng, entry = Random(lang), history.entry(store, eventful().save(store))
    for _ in range(8):
        game = Kept().game
        while move := random_move(game, rng, starter_deck(lang), memory=0.7):
            game = after(game, move(game))
            stopped = game if game.result else after(game, ending.abandon(game))
            with speaking(lang):
                page = str(article(espinas.tale(stopped, entry)))
            assert page.count("tale-mark") == len(game.scenes) + len(game.regressions)


def test_every_simulated_game_and_journey_is_told_in_each_language(store):
    simulate(store, 10, seed=3)
    entries, (journey, *_) = history.latest(store).entries, journeys.listing(store)
    texts = set()
    for lang in LANGUAGES:
        with speaking(lang):
            tales = [*(ended.tale(store, entry.id) for entry in entries), chronicle(store, journey.id)]
            texts.update(Read(article(tale)).text for tale in tales)
    assert len(texts) == 3 * 11


def test_a_seance_tells_its_exchanges_and_revelation(store):
    game = seances.seance(store, right_card=False, ghost="The Bride", seat=2)
    entry = LogEntry(1, "What do you miss?", "lantern", ("latern",))
    seances.play(store, game, rules.log_seance, entries=[LogEntry(), entry])
    read = Read(article(ended.tale(store, game)))
    read.in_order(
        "The Bride", "Lost", "Chloé the Spirit", "Exchange 2 Bruno asked.", "What do you miss?", "lantern",
        "Ana read “latern”.", "chose another card", "Listening of 3 met its level of 3", "6 to Listening",
    )  # fmt: skip
    assert "Exchange 1" not in read.text


def test_an_imported_play_tells_what_is_known(store):
    read = Read(article(ended.tale(store, result(store, 45, thorns=1, notes="In the cabin"))))
    read.in_order(
        "The night of 14 March 2026", "Won with 45 points · 1 Thorn", "Ana", "Chloé", "In the cabin"
    )


def test_a_chronicle_sets_each_chapter_after_the_seance_that_drew_it(store):
    journey = journeys.create(store, "Fridays")
    first = seances.seance(store, journey, ghost="The Bride")
    levels.save(store, journey, Level(first, "A door opens.", ghosts=2))
    deleted = seances.seance(store, journey, ghost="The Sailor")
    levels.save(store, journey, Level(deleted, "It closes.", experience="Blindfold"))
    seances.seance(store, journey, right_card=False, level=9, ghost="The Child", seat=1)
    log.delete(store, deleted)
    seances.begin(store, journey, seat=3)
    read = Read(article(chronicle(store, journey)))
    read.in_order(
        "Fridays", "2 séances · level 2, 1 in the Beyond, 1 in Limbo", "32 Ghosts", "1 The Bride",
        "went to the Beyond", "level 1 A door opens. 2 Ghosts joined", "level 2 It closes.", "Blindfold",
        "2 The Child", "Bruno was the Spirit.", "lost in Limbo",
    )  # fmt: skip
    assert [words for words in ("Sailor", "Iñaki was") if words in read.text] == []


def test_a_chronicle_may_begin_midway_and_hold_imported_seances(store):
    journey = journeys.create(store, "Old box", Start(level=2, beyond=2, limbo=1))
    result(store, kind="spirit", journey=journey, fate="stays", right_card=True)
    Read(article(chronicle(store, journey))).in_order(
        "takes it up at level 2", "Lost · the right card", "stayed"
    )
