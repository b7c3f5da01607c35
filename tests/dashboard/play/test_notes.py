"""A short note as the key, and a statement in one line, as the screens take them."""

from random import Random

import pytest

from db.decks import edits
from db.games import log
from db.games.espinas import ESPINAS
from engine.espinas.cards import Card
from engine.espinas.setup import open_game
from tests.dashboard.play.screen import Paper
from tests.engine.espinas.night import ANA, BRUNO, PLAYERS
from tests.reading import found_in

NOTE = "Window, Nieves finds burnt doll on a wire"
ATTIC = Card("location", "grey", "Attic", "The Attic's text")
DOLL = Card("event", "grey", text="A burnt doll", key_terms=("doll",), secondary_terms=("burnt",), hands=1)


def begun(store, name="Ours"):
    deck = edits.create(store, name, "en", [ATTIC, DOLL])
    opening = open_game(PLAYERS[:4], Random(0), "easy", deck=deck.id, table_deals=True)
    return Paper(store, "espinas", log.start(store, ESPINAS, opening))


@pytest.fixture
def table(store):
    return begun(store)


def state(store, table):
    return log.load(store, ESPINAS, table.game).state


def checked(table):
    return [
        name.removeprefix("word-") for name, on in table.page.boxes.items() if name.startswith("word-") and on
    ]


def recalling(table, note=NOTE):
    table.fill(note=note).tap("Ana")
    for _ in range(6):
        table.tap("Bruno")
    return table.tap("01:00")


def labels(table):
    return [button["label"] for button in table.page.buttons]


def test_the_words_that_will_be_checked_follow_the_typing(table):
    assert (checked(table), "will check" in table.text) == ([], False)
    assert checked(table.fill(note=NOTE).catch_up()) == ["window", "burnt", "doll", "wire"]


def test_a_tapped_word_is_taken_out_of_the_key_and_stays_out_as_typing_goes_on(store, table):
    table.fill(note="Window, a burnt doll").catch_up().fill(**{"word-burnt": ""})
    assert checked(table.fill(note=NOTE).catch_up()) == ["window", "doll", "wire"]
    recalling(table).fill(line="Nieves, window, a doll on a wire").catch_up().tap("Check it")
    assert state(store, table).stage == "reward"


def test_a_statement_that_names_its_protagonist_is_judged_at_one_tap_and_then_paid(store, table):
    recalling(table).fill(line="a burnt doll on a wire, at the window, Nieves").catch_up()
    assert ("Protagonist: Nieves" in table.text, "Nieves (Ana)" in labels(table)) == (True, False)
    assert "How many Truces does Chloé earn?" in table.tap("Check it").text
    assert (state(store, table.tap("2")).regression.paid, "Chloé earns 2 Truces" in table.text) == (2, True)


def test_velada_asks_who_only_when_the_line_does_not_say(store, table):
    recalling(table).fill(line="window, burnt doll on a wire").catch_up()
    assert ("Whose Scene was it?" in table.text, "Check it" in labels(table)) == (True, False)
    assert state(store, table.tap("Nieves (Ana)")).stage == "reward"


def test_a_doubt_shows_the_verifier_the_note_and_the_statement_with_the_matches_marked(store, table):
    recalling(table).fill(line="Nieves, window, a doll on a string").catch_up().tap("Check it")
    assert found_in(str(table.answer), ["burnt", "wire"]) == []
    html = table.tap("I am Ana: show me").page.html
    assert ("data-secret" in table.page.root, html.count("<mark>doll</mark>")) == (True, 2)
    assert ("wire" in table.text, "<mark>wire" in html) == (True, False)
    assert [button["label"] for button in table.page.buttons if button.get("data-action") == "verify"] == [
        "Yes",
        "No",
    ]
    assert found_in(str(table.tap("No").answer), ["burnt", "wire"]) == []
    assert state(store, table).stage == "wrong"


def test_a_retry_starts_from_the_line_before_it(table):
    recalling(table).tap("Adjust or correct").tap("+1 Truce").tap("Done")
    table.fill(line="Nieves, cellar, a piano").catch_up().tap("Check it").tap("Try again (1 Truce)")
    assert (table.page.boxes, "Check it" in labels(table)) == ({"line": "Nieves, cellar, a piano"}, True)


@pytest.mark.parametrize(("answer", "paid"), [("Yes", 0), ("Yes, and 2 Truces", 2)])
def test_recalling_aloud_takes_a_time_a_name_and_one_answer(store, table, answer, paid):
    assert state(store, recalling(table).tap("Nieves (Ana)").tap(answer)).regression.paid == paid


def test_more_truces_than_the_buttons_offer_are_asked_for_next(store, table):
    recalling(table).tap("Nieves (Ana)").tap("Yes, and more").tap("4")
    assert state(store, table).regression.paid == 4


@pytest.mark.parametrize(("accepted", "cards"), [("yes", [ATTIC.text, DOLL.text]), ("", ["", ""])])
def test_the_decks_cards_that_a_note_matches_are_offered_and_not_imposed(store, table, accepted, cards):
    table.tap("Ana").fill(note="In the attic, Bruno finds a doll").catch_up()
    assert "Use these cards from your deck: Attic · doll" in table.text
    scene = state(store, table.fill(offer=accepted).tap("Bruno")).scenes[1]
    assert ([scene.location.text, scene.event.text], scene.narrator) == (cards, BRUNO)


def test_the_fold_for_whole_cards_stays_as_the_group_last_used_it_also_in_their_next_game(store, table):
    def unfolded(screen):
        return 'class="fold" open' in screen.page.html

    assert not unfolded(table)
    assert unfolded(table.fill(location="Window").tap("Ana").tap("Bruno"))
    assert unfolded(begun(store, "Others"))
    assert not unfolded(table.fill(note="Attic, a doll").tap("Bruno"))


def test_a_correction_keeps_the_words_that_were_tapped_and_can_tap_others(store, table):
    table.fill(note=NOTE).catch_up().fill(**{"word-burnt": ""}).tap("Ana")
    table.tap("Adjust or correct").tap("01:00").tap("They are looking away: show it")
    assert checked(table) == ["window", "doll", "wire"]
    table.fill(**{"word-wire": ""}).tap("Save, and hide it again")
    assert (state(store, table).scenes[0].flipped, state(store, table).scenes[0].narrator) == (
        ("burnt", "wire"),
        ANA,
    )
