from functools import partial
from random import Random

import pytest

from dashboard.play import drafts
from dashboard.play.spirit.hands import letters_meant
from dashboard.shell.i18n import t
from db.decks import spirit as deck
from engine.actions import allowed
from engine.spirit import dealing
from engine.spirit.actions import actions
from engine.spirit.facts import Piles
from tests.dashboard.play.screen import Paper
from tests.dashboard.play.seances import known_to, play, rounds, seance, state
from tests.engine.spirit.table import NAMES
from tests.reading import found_in


def screens(store, game, *seats):
    return [Paper(store, "spirit", game, viewer=seat) for seat in (None, *seats)]


def first(paper, action):
    return paper.press(next(button for button in paper.page.buttons if button.get("data-action") == action))


def asked(store, players=4):
    """A dealt game in which Bruno has given a Question."""
    game = seance(store, NAMES[:players])
    for move in (
        dealing.keep_ghost,
        partial(dealing.give_floor, medium=1),
        partial(dealing.give_question, which=0),
    ):
        play(store, game, move)
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "phones", "dealt"), [(3, (), True), (4, (0, 2), True), (4, range(4), False)]
)
def test_no_screen_is_sent_a_secret_but_its_own_or_the_one_it_was_passed_for(store, players, phones, dealt):
    game, shown = seance(store, NAMES[:players], dealt=dealt), set()
    secrets = [card.text for card in (*deck.ghosts("en"), *deck.questions("en"))]
    secrets += {t(f"requirement.{ghost.requirement}.text") for ghost in deck.ghosts("en")}
    secrets += [f"secret {seat} jot-{n}" for seat in range(players) for n in range(3)]
    for screen in rounds(store, game, phones, Random(1), "secret {} {}".format):
        if (now := state(store, game)).result:
            break
        panel, _, passed_to = screen.page.root["data-panel"].partition("/")
        found = set(found_in(str(screen.answer), secrets))
        assert found <= known_to(now, int(passed_to) if panel == "hand" else screen.seat)
        assert ("data-secret" in screen.page.root) == (panel == "hand")
        shown |= found
    assert all(each.jottings for each in now.past)
    assert shown >= ({each.question.text for each in now.past} if dealt else {"secret 1 jot-0"})


@pytest.mark.parametrize("dealt", [True, False])
def test_mediums_decide_and_jot_in_one_instant_and_all_count(store, dealt):
    game = asked(store) if dealt else seance(store, NAMES[:4], dealt=False)
    if dealt:
        play(store, game, dealing.begin_answer)
        play(store, game, dealing.end_answer)
    for phone, said in zip(
        screens(store, game, 1, 2, 3)[1:], ("Fulfilled", "Forgotten", "Fulfilled"), strict=True
    ):
        assert "notice" not in phone.fill(**{"jot-0": f"read {phone.seat}"}).tap(said).page.html
    [exchange] = state(store, game).past
    assert (exchange.piles, exchange.jottings) == (Piles(2, 1), {1: "read 1", 2: "read 2", 3: "read 3"})


def test_a_decision_from_before_an_undo_does_not_count_in_the_next_exchange(store):
    game = seance(store, NAMES[:4], dealt=False)
    table, slept = screens(store, game, 1)
    table.tap("Next Exchange")
    assert "already moved on" in slept.tap("Fulfilled").text
    assert state(store, game).current.decisions == {}


def test_a_hand_on_the_shared_screen_stays_open_while_phones_play_and_closes_with_its_phase(store):
    game = asked(store)
    table, spirit, bruno = screens(store, game, 0, 1)
    assert "Waiting for Ana and Bruno, on their phones" in table.catch_up().text
    table.tap("I am Chloé")
    bruno.tap("I am ready")
    assert "For Chloé alone" in table.catch_up().text
    spirit.tap("Refuse this Question (once a game)")
    assert "hidden again" in table.catch_up().text


def test_the_table_plays_for_a_phone_that_sleeps_and_for_one_that_does_not(store):
    table, bruno, _ = screens(store, asked(store), 1, 2)
    bruno.sleep()
    table.catch_up().tap("I am Bruno").tap("I am ready")
    table.tap("See my cards").tap("I am Chloé").tap("I am ready")
    assert state(store, table.game).current.ready == (1, 2)


def test_drawing_another_ghost_keeps_the_hand_open(store):
    game = seance(store, NAMES[:4])
    table = Paper(store, "spirit", game).tap("See my cards").tap("I am Ana")
    before = state(store, game).cards.ghost
    table.tap("Draw another")
    assert before.title not in table.text
    assert state(store, game).cards.ghost.title in table.text


def test_an_entrance_is_staged_once_and_not_again_when_a_panel_closes(store):
    table = (
        Paper(store, "spirit", seance(store, NAMES[:4]))
        .tap("See my cards")
        .tap("I am Ana")
        .tap("Keep this Ghost")
    )
    assert "arrived" in table.page.html
    assert "arrived" not in first(table.tap("Rules"), "close").page.html


def test_the_answer_check_knows_the_cards_words_and_only_advises(store):
    game = asked(store)
    phone = Paper(store, "spirit", game, viewer=0)
    word = max(state(store, game).cards.ghost.title.split(), key=len).lower()
    assert "unrelated" in phone.fill(**{"jot-0": "zucchini"}).catch_up().text
    assert "more than one word" in phone.fill(**{"jot-0": "two zucchini"}).catch_up().text
    assert "Too close" in phone.fill(**{"jot-0": word}).catch_up().text
    phone.tap("I have my word")
    assert state(store, game).current.jottings == {0: word}


def test_with_the_box_the_spirit_checks_on_their_phone_and_only_the_word_is_kept(store):
    game = seance(store, NAMES[:4], dealt=False)
    phone = Paper(store, "spirit", game, viewer=0).tap("The words on your card")
    phone.fill(**{"card-words": "sailing away"}).tap("Done").fill(**{"jot-0": "sailor"})
    assert "same family as “sailing”" in phone.catch_up().text
    assert "Your word is kept" in phone.tap("Keep this word").text
    assert "sailing" not in repr(state(store, game))
    medium = Paper(store, "spirit", game, viewer=1)
    assert "Next Exchange" not in phone.catch_up().text
    medium.tap("Fulfilled")
    assert "jot-1" in phone.catch_up().tap("Next Exchange").page.boxes
    assert "same family as “sailing”" in phone.fill(**{"jot-1": "sails"}).catch_up().text


def test_the_shared_screen_remembers_the_cards_words_for_that_game_and_never_shows_them(store):
    def check(table, answer, words=""):
        assert "sailing" not in table.tap("Check an Answer").page.html
        text = table.fill(**{"answer": answer, "card-words": words}).tap("Check").text
        table.tap("Hide and go back")
        return text

    game = seance(store, NAMES[:4], dealt=False)
    table, bruno = screens(store, game, 1)
    assert "unrelated" in check(table, "bell", "sailing away")
    drafts._of_game.cache_clear()  # as after a restart
    assert "“sailing”" in check(table.tap("Next Exchange"), "sailor", "harbour")
    assert "“harbour”" in check(table, "harbours")
    assert "sailing" not in bruno.catch_up().send({"answer": "sailor"}, kind="command", name="answer").text
    assert "sailing" not in check(Paper(store, "spirit", seance(store, NAMES[:4], dealt=False)), "sailor")


@pytest.mark.parametrize(
    ("seats", "chosen", "way"),
    [
        ((0, 1, 2, 3), "", "phones"),
        ((0, 1, 3), "", "phones"),
        ((0, 1), "", "paper"),
        ((0, 1, 2, 3), "paper", "paper"),
    ],
)
def test_seated_phones_move_the_triangle_unless_the_table_has_chosen(store, seats, chosen, way):
    table, *_ = screens(store, asked(store), *seats)
    if chosen:
        table.catch_up().tap("Paper, phones or tablet").tap("Play on paper")
    table.catch_up().tap("Begin the Answer without waiting")
    assert state(store, table.game).way == way


def test_with_the_box_the_table_is_as_plain_as_ever_until_a_phone_decides_then_counts_the_rest(store):
    game = seance(store, NAMES[:4], dealt=False)
    table, bruno, chloe = screens(store, game, 1, 2)
    assert "Fulfilled" not in table.text
    bruno.tap("Forgotten").tap("Fulfilled")
    chloe.tap("Fulfilled")
    assert "Requirement of Iñaki" in table.catch_up().text
    assert "Listening 2 · Forgetting 1" in table.tap("Forgotten").text


def test_undo_hands_a_jotting_back_on_its_phone_alone(store):
    table, bruno = screens(store, seance(store, NAMES[:4], dealt=False), 1)
    first(bruno.fill(**{"jot-0": "lantern"}).tap("Fulfilled"), "undo")
    assert bruno.shown["jot-0"] == "lantern"
    first(table.catch_up(), "redo")
    assert "lantern" not in str(first(table, "undo").answer)


def test_a_medium_goes_home_with_the_box_and_the_verdict_asks_for_fewer_cards(store):
    table, iñaki = screens(store, seance(store, NAMES[:4], dealt=False), 3)
    table.tap("A Medium goes home").tap("Iñaki").tap("After the first Exchange")
    assert "Second Exchange" in table.text
    assert "Iñaki has gone home" in iñaki.catch_up().text
    table.tap("Go to the Revelation").fill(right="yes", left="7", level="3").tap("Give the verdict")
    assert state(store, table.game).revelation.listening == 7


def test_in_the_middle_of_a_dealt_exchange_leaving_says_what_to_do_first(store):
    table = Paper(store, "spirit", asked(store)).tap("A Medium goes home").tap("Chloé")
    assert "Finish this one first" in table.text


@pytest.mark.parametrize(
    ("reading", "meant", "parts"),
    [
        ("LANXTERN", "lantern", [("LAN", True), ("X", False), ("TERN", True)]),
        ("audela", "au-delà", [("audela", True)]),
        ("sea", "", [("sea", False)]),
    ],
)
def test_a_reading_shows_which_of_its_letters_were_meant(reading, meant, parts):
    assert letters_meant(reading, meant) == parts


def test_abandoning_at_any_stage_shows_the_ghost_and_undo_hides_it_again(store):
    game, stages = seance(store, NAMES[:3]), set()
    table = Paper(store, "spirit", game)
    while (now := state(store, game)).stage:
        if now.stage not in stages:
            stages.add(now.stage)
            assert "still secret" in table.catch_up().tap("Abandon the game").text
            assert now.cards.ghost.title in first(table, "abandon").text
            assert (now.cards.ghost.title in first(table, "undo").text) <= bool(now.cards.six)
        move = next(action for action in allowed(actions(now)) if not action.aside).move(Random(0))
        play(store, game, move)
    assert len(stages) == 9
    table.catch_up().tap("Correct the result").fill(right="yes").tap("Save the correction")
    assert "The Spirit is free" in table.text
