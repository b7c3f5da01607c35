import re
from random import Random

import pytest

from dashboard.art import cards
from dashboard.art.night import drawing
from dashboard.shell.i18n import speaking, t
from dashboard.stories import deeds, ended, espinas, picture, recollections
from dashboard.stories.chronicle import chronicle
from dashboard.stories.html import article, standalone
from dashboard.stories.markdown import markdown
from db.archive import history, search
from db.decks.spirit import picture as vision
from db.decks.starter import starter_deck
from db.games import journeys, levels, log
from db.games.simulate import simulate
from db.games.spirit import SPIRIT
from engine.espinas import (
    abilities,
    adjustments,
    afterword,
    ending,
    exploration,
    regression,
    thorns,
    victims,
)
from engine.espinas.cards import Card
from engine.espinas.playout import random_move
from engine.espinas.replay import after, replay
from engine.espinas.setup import open_game
from engine.spirit import rules
from engine.spirit.facts import LogEntry
from engine.spirit.journey import Level, Start
from engine.text import LANGUAGES
from tests.dashboard.stories.nights import dealt, dealt_seance, dealt_with_a_sacrifice, silent, total_loss
from tests.dashboard.stories.reading import Read, rendered
from tests.db import seances
from tests.db.evenings import Kept, eventful, result
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, PLAYERS, refused


@pytest.fixture
def told(store):
    return lambda night: Read(article(ended.tale(store, night.save(store))))


def test_a_story_is_told_in_the_order_that_it_happened_with_the_numbers_last(told):
    night = eventful().do(afterword.polish_story, "The Wire", {}, "Nobody went back.", "Best night yet")
    read = told(night)
    read.in_order(
        "Espinas · Easy · 14 March 2026", "The Wire",
        "Nieves played by Ana Héctor played by Bruno Chloé Iñaki",
        "That night", "01:00 Window Nieves doll · hanging from a wire", "Fog on the stairs", "Iñaki forgot",
        "03:15 Room 905", "Chloé remembered Paid to see the place", "wet towel", "rusted metal punch",
        "Fifteen years later", "Chloé gained 3 Truces (“A lucky card”).", "01:00 Iñaki took a Thorn",
        "The ceiling came down", "Chloé paid a Truce to save Nieves. The Thorn killed Iñaki.",
        "02:30 Chloé took a Thorn Nobody died.", "Dawn", "Iñaki Died by the Thorn of 01:00",
        "Epilogue Nobody went back.", "Best night yet",
        "Won with 35 points", "5 Scenes resolved · 2 Thorns · 1 death",
    )  # fmt: skip
    before_the_end = read.text.partition("Fifteen years later")[0]
    assert [word for word in ("Died", "Survived", "Won", "35", ";") if word in before_the_end] == []


def seven_resolved(lang, way):
    cast = [Card("character", title=name) for name in ("Nieves", "Héctor", "Amparo", "Eva", "Max", "Isaac")]
    night = dealt(lang) if way == "dealt" else Kept(6, characters=cast, lang=lang)
    while night.game.stage == "exploration":
        night.do(exploration.tell_scene, ANA, note="zz" if way == "notes" else "")
    return night.win()


@pytest.mark.parametrize("way", ["notes", "aloud", "dealt"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_velada_adds_at_most_120_words_to_seven_resolved_scenes(store, lang, way):
    """Every word and number counts, even the title and footer, except names, Times, notes and cards."""
    night = seven_resolved(lang, way)
    game = night.game
    laid = [card for scene in game.scenes for card in (scene.location, scene.event)]
    theirs = [*(card.text for card in laid), *(card.title for card in laid), "zz", *game.times, *game.players]
    theirs += [seat.character.title for seat in game.seats]
    with speaking(lang):
        tale = ended.tale(store, night.save(store))
        formats = [Read(standalone(tale).partition("<body>")[2]), rendered(markdown(tale))]
    for text in (each.text for each in formats):
        for words in sorted(filter(None, theirs), key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(' '.join(words.split()))}(?!\w)", " ", text)
        assert 40 < len(re.findall(r"\w+", text)) <= 120


@pytest.mark.parametrize("lang", LANGUAGES)
def test_only_a_won_night_has_a_dawn(store, lang):
    with speaking(lang):
        for night in (silent().win(), total_loss(), silent().resolve().do(ending.abandon)):
            parts = ended.tale(store, night.save(store)).written
            dawns = [t("tale.ending.dawn") in [part.heading for part in parts]]
            dawns.append(drawing("dawn") in [part.art for part in parts])
            assert dawns == [night.game.result == "won"] * 2


def test_a_write_up_keeps_its_paragraphs(store):
    note = "The fog came in first. " * 8 + "\n\nThen we did."
    tale = ended.tale(store, eventful(note).save(store))
    assert '<p class="tale-prose">Then we did.</p>' in article(tale)
    assert "first.\n\nThen we did." in markdown(tale)


def test_a_dealt_night_brings_its_cards_and_tells_a_sacrifice_as_one(told):
    night = dealt_with_a_sacrifice()
    deal, read = night.game.deal, told(night)
    texts = [card.text for pair in zip(deal.locations, deal.events, strict=True) for card in pair]
    sacrifice = "Bruno died in place of Nieves."
    read.in_order(*texts, deal.thorns[0].title, deal.thorns[0].text, sacrifice, "Bruno Died for Nieves")
    assert [words for words in ("killed", "Truce") if words in read.text] == []


def test_a_night_has_the_pictures_of_its_cards_and_notes_and_shows_a_dead_face_only_at_the_end(store):
    night = dealt_with_a_sacrifice()
    cast, scenes, later, dawn, _ = ended.tale(store, night.save(store)).written
    assert [each.art for each in scenes.passages] == [
        (cards.picture(scene.location), cards.picture(scene.event)) for scene in night.game.scenes
    ]
    assert later.passages[0].art == (cards.picture(night.game.deal.thorns[0]),)
    assert [part.passages[CHLOE].art for part in (cast, dawn)] == [
        (drawing("faces/bruno"),),
        (drawing("faces/bruno-dead"),),
    ]
    noted = Kept().do(exploration.tell_scene, ANA, note="chapel, a goat").do(exploration.tell_scene, ANA)
    drawn = (cards.picture(Card("location", title="Chapel")), cards.picture(Card("event", title="goat")))
    assert [recollections.passage(noted.game, time).art for time in ("01:00", "01:30")] == [drawn, ()]


@pytest.mark.parametrize("order", [1, -1])
def test_a_sacrifice_entered_as_a_revival_and_a_death_is_told_as_one_too(told, order):
    night = silent().resolve().fail(ANA).do(abilities.use_ability, CHLOE)
    for move, seat in ((adjustments.revive, ANA), (adjustments.kill, CHLOE))[::order]:
        night.do(move, seat, "Her card")
    read = told(night.win())
    sacrifice = "Chloé died in place of Nieves (“Her card”)."
    read.in_order("Fifteen years later", "01:15", sacrifice, "Nieves Survived", "Chloé Died for Nieves")
    assert [words for words in ("back to life", "killed", "ability") if words in read.text] == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_wrong_victim_mended_by_a_revival_and_a_death_leaves_no_trace(told, order):
    night = silent().resolve().fail(ANA)
    for move, seat in ((adjustments.revive, ANA), (adjustments.kill, BRUNO))[::order]:
        night.do(move, seat)
    assert deeds.beats(night.game, 1) == [deeds.Beat("killed", others=(BRUNO,))]
    told(night.win()).in_order("Nieves Survived", "Héctor Died by the Thorn of 01:15")


def test_a_corrected_victim_dies_in_the_story_where_the_thorn_came(told):
    night = silent().fail(ANA).resolve().do(victims.correct_victims, "01:00", [BRUNO])
    assert [deeds.beats(night.game, at) for at in (0, 1)] == [[deeds.Beat("killed", others=(BRUNO,))], []]
    told(night.win()).in_order("Nieves Survived", "Héctor Died by the Thorn of 01:00")


def test_the_reckoning_gives_the_death_that_lasted_and_who_went_home(told):
    night = silent().fail(ANA).do(adjustments.revive, ANA).resolve().do(adjustments.kill, ANA, "A curse")
    night.do(adjustments.leave, CHLOE).do(adjustments.kill, BRUNO).do(adjustments.revive, BRUNO)
    told(night.fail(BRUNO).win()).in_order(
        "(“A curse”)", "Chloé went home.",
        "Nieves Died Héctor Died by the Thorn of 01:30 Chloé Went home Iñaki Survived",
    )  # fmt: skip


def test_a_game_abandoned_during_a_thorn_claims_no_outcome_for_it(told):
    night = Kept().explore().do(regression.name_time, "01:00").do(thorns.take_thorn).do(ending.abandon)
    read = told(night)
    read.in_order("took a Thorn", "Abandoned")
    assert [word for word in ("Survived", "Nobody") if word in read.text.partition("later")[2]] == []


def test_an_unfinished_game_has_no_story(store):
    night = Kept().explore()
    with refused("story_unfinished"):
        ended.tale(store, night.save(store))


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_game_can_be_told_wherever_it_stopped(lang):
    rng, deck = Random(lang), starter_deck(lang)
    for deals in (False, True) * 3:
        game = replay(open_game(PLAYERS, rng, "easy", cards=deck, dealt=deals, starter=deals))
        while move := random_move(game, rng, deck, memory=0.6):
            game = after(game, move(game))
            stopped = game if game.result else after(game, ending.abandon(game))
            with speaking(lang):
                text = markdown(espinas.tale(stopped, "Espinas", "A night"))
            assert [time for time in game.times[: len(game.scenes)] if time not in text] == []
            assert re.findall(r"None|  [^\n]| ,|\{", text) == []


@pytest.mark.slow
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
        "The Bride", "Spirit: Chloé", "Second Exchange Bruno asked What do you miss? Answer lantern",
        "The Mediums read Ana latern", "The Revelation The Bride The Mediums chose another Ghost",
        "Lost", "Listening 3, level 3", "6 to Listening",
    )  # fmt: skip
    assert "First Exchange" not in read.text
    assert "<del>latern</del>" in article(ended.tale(store, game))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_dealt_seance_tells_its_questions_and_then_shows_its_ghost(store, lang):
    for seed in range(6):
        game_id, game = dealt_seance(store, lang, seed)
        with speaking(lang):
            tale = ended.tale(store, game_id)
        read, ghost = Read(article(tale)), game.cards.ghost
        asked = [exchange.question.text for exchange in game.past]
        read.in_order(
            *(" ".join(text.split()) for text in (*asked, *([ghost.text] if game.revelation else [])))
        )
        art = [art for part in tale.written for passage in part.passages for art in passage.art]
        assert art == ([vision(ghost.id)] if game.revelation else [])


def test_an_imported_play_tells_what_is_known(store):
    read = Read(article(ended.tale(store, result(store, 45, thorns=1, notes="In the cabin"))))
    read.in_order("The night of 14 March 2026", "Ana", "Chloé", "In the cabin", "Won with 45 points 1 Thorn")


def test_a_chronicle_sets_each_chapter_after_the_seance_that_drew_it(store):
    journey = journeys.create(store, "Fridays")
    first = seances.seance(store, journey, ghost="The Bride")
    seances.play(store, first, rules.log_seance, entries=[], title="Wet veil", account="It rained.")
    levels.save(store, journey, Level(first, "A door opens.", ghosts=2))
    deleted = seances.seance(store, journey, ghost="The Sailor")
    levels.save(store, journey, Level(deleted, "It closes.", experience="Blindfold"))
    seances.seance(store, journey, right_card=False, level=9, ghost="The Child", seat=1)
    log.delete(store, deleted)
    seances.begin(store, journey, seat=3)
    read = Read(article(chronicle(store, journey)))
    read.in_order(
        "Fridays", "2 séances · level 2, with 1 in the Beyond and 1 in Limbo", "32 Ghosts", "1 Wet veil",
        "It rained. The Bride The Ghost went to the Beyond", "level 1 A door opens. 2 Ghosts joined",
        "level 2 It closes.", "Blindfold",
        "2 The Child", "Bruno was the Spirit.", "lost in Limbo",
    )  # fmt: skip
    assert [words for words in ("Sailor", "Iñaki was") if words in read.text] == []


def test_a_dealt_chronicle_gives_each_reason_and_no_question_without_its_answer(store):
    journey = journeys.create(store, "Fridays", built_in=True)
    games = [log.load(store, SPIRIT, seances.dealt(store, journey, "limbo", n)).state for n in range(2)]
    read = Read(article(chronicle(store, journey)))
    read.in_order(games[0].cards.ghost.text, "The wrong card", games[1].cards.ghost.text, "lost in Limbo")
    assert [each.question for game in games for each in game.log if each.question in read.text] == []


def test_a_chronicle_may_begin_midway_and_hold_imported_seances(store):
    journey = journeys.create(store, "Old box", Start(level=2, beyond=2, limbo=1))
    result(store, kind="spirit", journey=journey, fate="stays", right_card=True)
    Read(article(chronicle(store, journey))).in_order(
        "takes it up at level 2", "Lost · the right card", "stayed"
    )


def test_a_scene_with_only_a_note_is_headed_by_its_place_and_is_found_by_what_was_said_of_it(store):
    night = Kept()
    for note in ("window, Nieves finds a doll", "rats in the old kitchen", "Bruno screams", *[""] * 4):
        night.do(exploration.tell_scene, ANA, note=note)
    night.do(regression.name_time, "01:00").do(regression.make_statement, line="Ana, by the chapel, a goat")
    game = night.do(thorns.take_thorn).do(thorns.strike, []).win().save(store)
    Read(article(ended.tale(store, game))).in_order(
        "That night", "01:00 Window", "Nieves finds a", "Ana, by the chapel", "01:30 Old kitchen",
        "rats in the old kitchen", "02:00 Nieves Bruno screams",
    )  # fmt: skip
    assert ">Old kitchen<" in picture.svg(store, game)
    assert [search.search(store, word).total for word in ("rats", "goat", "violin")] == [1, 1, 0]
