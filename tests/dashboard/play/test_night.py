"""The cast, the cues, the cards and the tips, as the server draws them."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from dashboard.art import cards as pictures
from dashboard.play.espinas import night
from dashboard.server.page import STATIC
from dashboard.shell.i18n import speaking, t
from dashboard.stories import faces
from db.decks.starter import starter_deck
from db.games import spirit
from engine.espinas import adjustments, ending, exploration, regression, thorns
from engine.espinas.cards import Card
from engine.text import LANGUAGES, fold
from tests.dashboard.play.screen import Paper
from tests.db.evenings import Kept
from tests.engine.espinas.night import ANA, BRUNO, CHLOE, INAKI, PLAYERS, Night


def dealt(seed=0, **options):
    return Kept(cards=starter_deck("en"), dealt=True, rng=Random(seed), **options)


def told(game, scenes):
    for _ in range(scenes):
        game.do(exploration.tell_scene, ANA)
    return game


def shown(store, game):
    return Paper(store, "espinas", game.save(store))


def kind(game):
    cue = night.cue(game.view)
    return cue and cue.kind


@pytest.mark.parametrize(("mode", "grey"), [("normal", 7), ("easy", 4)])
def test_the_night_opens_turns_black_and_jumps_fifteen_years(mode, grey):
    game, seen = Night(mode=mode), []
    for _ in range(grey + 3):
        seen.append((kind(game), night.darkness(game.view)))
        told(game, 1)
    assert seen == [("opening", 0), *[(None, 0)] * (grey - 1), ("black", 1), (None, 2), (None, 3)]
    assert kind(game) == "years"
    assert kind(game.do(regression.name_time, "01:00")) is None


def test_a_thorn_gives_way_to_each_death_and_a_rescue_to_nothing():
    game = Night().explore().grant(CHLOE, 2).do(regression.name_time, "01:00")
    assert kind(game.do(thorns.take_thorn)) == "thorn"
    assert kind(game.do(thorns.strike, [ANA, BRUNO])) == "thorn"
    assert night.cue(game.do(thorns.accept_death, BRUNO).view).seats == (BRUNO,)
    assert night.cue(game.do(thorns.cancel_death, ANA, CHLOE).view).seats == (BRUNO,)
    assert kind(game.do(adjustments.revive, BRUNO)) is None


def test_a_death_by_adjustment_counts_and_a_revival_brings_no_new_name():
    game = Night().explore().resolve().do(adjustments.kill, ANA).do(adjustments.kill, BRUNO)
    both = night.cue(game.view)
    assert (both.kind, both.seats) == ("death", (ANA, BRUNO))
    assert set(night.cue(game.do(adjustments.revive, ANA).view).names.split()) < set(both.names.split())


def test_a_death_comes_before_the_next_turn_with_its_face_its_cause_and_its_epitaph(store):
    game = Kept(starter=True).explore().do(regression.name_time, "01:00").do(thorns.take_thorn)
    paper = shown(store, game.do(thorns.strike, [BRUNO], "<b>The roof</b>"))
    before, _ = paper.text.split("it is your turn to remember")
    assert "Héctor is dead" in before
    assert "01:00 · <b>The roof</b>" in before
    assert t("night.cast.hector.epitaph") in before
    assert paper.page.html.count("faces/hector-dead.svg") == 2  # and on the board


def test_the_last_deaths_leave_no_footsteps(store):
    assert t("night.death.several") in shown(store, Kept().explore().fail(ANA, BRUNO)).text
    assert t("night.death.all") in shown(store, Kept().explore().fail(ANA, BRUNO, CHLOE, INAKI)).text


def test_the_verdicts_of_a_resolved_scene_come_before_the_next_turn(store):
    text = shown(store, Kept().explore().resolve(0)).text
    assert text.index("The Scene at 01:00 is resolved.") < text.index("Iñaki, it is your turn")
    assert "0 Truces" not in text


def test_dawn_shows_who_lives_a_loss_all_who_died_and_an_abandoned_game_nothing():
    assert night.cue(Kept().explore().fail(ANA).win().view).seats == (BRUNO, CHLOE, INAKI)
    game = Night().explore().do(adjustments.leave, INAKI).fail(ANA, BRUNO, CHLOE)
    assert kind(game) == "death"
    lost = night.cue(game.do(ending.finish).view)
    assert (lost.kind, lost.seats) == ("lost", (ANA, BRUNO, CHLOE))
    assert kind(Night().do(ending.abandon)) is None


def test_the_board_shows_the_score_so_far_and_who_has_left(store):
    assert "points so far" not in shown(store, told(Kept(), 3)).text
    paper = shown(store, Kept().explore().fail(ANA).do(adjustments.leave, INAKI))
    assert "−10 points so far" in paper.text
    assert re.search(r'<li class="left">.*Iñaki.*gone home', paper.page.html, re.DOTALL)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_starter_character_has_its_own_face_and_words(lang):
    seats = Night(6, cards=starter_deck(lang), dealt=True, starter=True, characters=None).view.seats
    assert {faces.face(seat.character, starter=True) for seat in seats} == set(faces.KNOWN)
    with speaking(lang):
        assert (
            len({t(f"night.cast.{face}.{what}") for face in faces.KNOWN for what in ("lines", "epitaph")})
            == 12
        )
    drawn = {file.stem for file in (STATIC / "night" / "faces").iterdir()}
    assert drawn == {face + end for face in faces.KNOWN for end in ("", "-dead")}


def test_with_the_box_no_character_is_given_a_face_a_past_or_an_epitaph(store):
    ours = [t(f"night.cast.{face}.{what}") for face in faces.KNOWN for what in ("lines", "epitaph")]

    def invented(**options):
        games = (Kept(**options), Kept(**options).explore().fail(ANA), Kept(**options).explore().win())
        screens = [
            Paper(store, "espinas", game.save(store), viewer=seat) for game in games for seat in (None, 1)
        ]
        screens.append(shown(store, games[0]).tap("Characters and Truces"))
        return [("faces/" in each.page.html, any(words in each.text for words in ours)) for each in screens]

    assert set(invented()) == {(False, False)}
    assert invented(starter=True)[1:3] == [(True, True)] * 2


def test_the_opening_says_that_the_starter_deck_is_ours_and_offers_an_example(store):
    paper = shown(store, Kept(starter=True))
    for key in ("night.opening.line", "espinas.starter_unofficial", "night.sample.why"):
        assert t(key) in paper.text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_neither_the_sample_nor_a_nudge_names_a_card(lang):
    deck = [card for card in starter_deck(lang) if card.kind != "character"]
    terms = {fold(term) for card in deck for term in (card.title, *card.key_terms) if term}
    with speaking(lang):
        words = fold(t("night.sample.telling") + t("night.nudge.questions"))
    assert [term for term in terms if re.search(rf"\b{re.escape(term)}\b", words)] == []


def test_each_tip_comes_where_it_helps_and_all_are_under_rules(store):
    game, tips = Kept(mode="normal"), []
    for _ in range(10):
        text = shown(store, game).text
        assert t("night.nudge.lead") in text
        tips += [name for name in night.TIPS if t(f"night.tips.{name}.title") in text]
        told(game, 1)
    assert tips == ["voice", *["why"] * 2, *["evil"] * 4, *["worse"] * 2, "hook"]
    paper = shown(store, game.do(regression.name_time, "01:00").do(thorns.take_thorn))
    assert t("night.tips.thorn.title") in paper.text
    paper.tap("Rules")
    assert all(t(f"night.tips.{name}.title") in paper.text for name in night.TIPS)
    ending = shown(store, game.do(thorns.strike, []).win())
    assert t("night.tips.epilogue.title") in ending.tap("Write the story").text


def test_the_spirits_tips_wait_before_the_first_exchange_and_under_rules(store):
    paper = Paper(store, "spirit", spirit.start(store, PLAYERS[:4], 0))
    assert "Rest your finger" in paper.text
    assert "Rest your finger" not in paper.tap("Next Exchange").text
    assert "Rest your finger" in paper.tap("Rules").text


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_starter_card_has_a_picture_of_its_own(lang):
    subjects = [pictures.subject(card) for card in starter_deck(lang) if card.kind != "character"]
    assert len(set(subjects)) == len(subjects) == 319
    assert [subject for subject in subjects if subject.endswith("unknown")] == []


@pytest.mark.parametrize(
    ("terms", "subject"),
    [
        (("leather glove", "egg"), "glove"),
        (("wedding ring", "soap"), "ring"),
        (("abanico de encaje", "brasero"), "fan"),
        (("galette des rois", "scarabée bleu"), "beetle"),
    ],
)
def test_a_card_that_an_earlier_release_dealt_keeps_its_picture(terms, subject):
    assert pictures.subject(Card("event", key_terms=terms)) == f"event/{subject}"


def test_a_groups_own_card_is_pictured_by_whole_words_or_else_by_its_kind():
    titles = ("The old CHAPEL", "Stairwell", "../index", "")
    subjects = [pictures.subject(Card("location", title=title)) for title in titles]
    assert subjects == ["location/chapel", *["location/unknown"] * 3]


def test_every_picture_is_indexed_and_is_plain_shapes_that_ask_for_nothing():
    files = {f"{file.parent.name}/{file.stem}": file for file in pictures.FOLDER.glob("*/*.svg")}
    index = pictures._index()
    assert set(files) == {f"{kind}/{name}" for kind in index for _, name in (*index[kind], ("", "unknown"))}
    for file in (*files.values(), *(STATIC / "night").rglob("*.svg")):
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(file).iter()}
        assert tags <= {
            "svg",
            "g",
            "path",
            "circle",
            "ellipse",
            "linearGradient",
            "radialGradient",
            "stop",
        }, file


def test_two_deals_look_alike_until_a_card_is_shown(store):
    def pages(seed):
        game = dealt(seed)
        for _ in range(7):
            yield shown(store, game).page.html
            told(game, 1)
        yield shown(store, game.do(regression.name_time, "03:00")).page.html

    def art(html):
        return re.findall(
            r'<svg|src="[^"]*"|data-(?:darkness|hour)="\d"|<details.*?</details>', html, re.DOTALL
        )

    for one, other in zip(pages(1), pages(2), strict=True):
        assert art(one) == art(other)
        assert "<svg" not in one
        assert re.search("back-(grey|black).svg", one)


def test_only_the_narrator_reads_a_locations_foot_since_it_names_the_next_protagonist(store):
    game, feet = dealt(), []
    for _ in range(7):
        html = shown(store, game).tap("Ana").page.html
        assert html.count("<svg") == 2
        feet += re.findall('class="foot">([^<]*)', html)
        told(game, 1)
    assert feet == [t(f"night.next.{card.who}") for card in game.game.deal.locations[:-1]]
    key = shown(store, game.state("01:00", ANA)).send({}, kind="show", panel="key").page.html
    resolved = shown(store, game.do(regression.verify, location=True, event=True, secondary=0)).page.html
    assert [(html.count("<svg"), 'class="foot"' in html) for html in (key, resolved)] == [(2, False)] * 2
