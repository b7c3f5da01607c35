"""A group's own Spirit deck on the Decks page, and the cards that setup offers."""

from random import Random

import pytest

from db.decks import edits, library, spirit
from db.decks.deck_sheet import read_deck
from db.games import journeys, lobby, log
from db.games.espinas import ESPINAS
from db.games.spirit import SPIRIT
from engine.espinas.setup import open_game
from engine.spirit.cards import Ghost, Question
from tests.db.seances import PLAYERS, begin, own_cards, words_of_levels

AWKWARD = '**x** <b>$z$ "q"'


def last_game(store):
    return log.load(store, SPIRIT, lobby.latest(store, "spirit").id).state


@pytest.mark.slow
def test_a_spirit_deck_is_typed_corrected_and_exported(page, store):
    page.open("/decks").tap("New deck").fill("Name of the deck", "Family").tap("Spirit").tap(
        "Create the deck"
    )
    page.sees("To deal for 3 players, the deck lacks 15 Ghosts and 4 Questions.")
    page.tap("Add a card").fill("Vision", AWKWARD).tap("Save").sees("needs a title")
    page.fill("Name", "Aunt Rosa").fill("Reason", "I never said where.").tap("5")
    page.select("Requirement", "Make the Triangle stop on the Moon.").tap("Save and add another")
    page.tap("Question").fill("Question", "Where is it?").tap("Save").tap("Ghosts 1").sees(AWKWARD)
    page.tap("Edit").fill("Name", "Aunt Rose").tap("Save").sees("lacks 14 Ghosts and 3 Questions")
    cards = Ghost("", "Aunt Rose", "I never said where.", AWKWARD, "moon", 5), Question("", "Where is it?")
    assert library.any_cards(store, library.named(store, "Family").id) == cards
    assert read_deck(page.download("Export CSV")).cards == cards
    assert page.download("Print the cards").startswith(b"%PDF")


@pytest.mark.slow
def test_veladas_ghosts_are_shown_copied_and_imported_without_the_journeys(page, store):
    page.open("/decks?deck=spirit-en").sees("The Captain").tap("Show 8 more cards")
    exported = page.download("Export CSV")
    page.tap("Copy to edit").tap("Create the deck").sees("for up to 6 players")
    page.tap("Import a spreadsheet").upload(exported).sees("56 Ghosts and 36 Questions").sees("New cards: 0")
    assert library.any_cards(store, library.named(store, "Our Spirit deck").id) == spirit.cards("en")
    assert not page.leaked(words_of_levels("en", 1))


@pytest.mark.slow
def test_setup_remembers_the_harder_deal_and_the_deck_and_does_not_begin_with_a_short_one(page, store):
    begin(store)
    page.open("/spirit?box=no").tap("Six that are alike (harder)").sees("will be alike").tap(
        "Begin the séance"
    )
    assert last_game(store).cards.lookalikes
    deck = edits.create(store, "Family", "en", own_cards()[1:])
    page.open("/spirit").sees("will be alike").select("Which deck?", "Family").sees("the deck lacks 1 Ghost")
    assert not page.buttons("Begin the séance")
    edits.save_card(store, deck.id, own_cards()[0])
    page.open("/spirit").select("Which deck?", "Family").tap("Begin the séance")
    assert (last_game(store).cards.deck, last_game(store).cards.lookalikes) == (deck.id, ())
    assert "model-made" not in page.open("/spirit").sees("Your deck is “Family”").text()

    lake = journeys.create(store, "By the lake", built_in=True)
    page.open(f"/spirit?journey={lake}").tap("Six that are alike (harder)").tap("Begin the séance")
    assert (last_game(store).journey, len(last_game(store).cards.lookalikes)) == (lake, 9)


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "?box=no"])
def test_the_cards_language_follows_the_last_game_of_either_kind(page, store, query):
    begin(store)
    log.start(store, ESPINAS, open_game(PLAYERS, Random(0), lang="fr"))
    page.open(f"/spirit{query}").sees("in French").tap("Spanish").tap("Begin the séance")
    assert last_game(store).lang == "es"
    page.open(f"/espinas{query}").sees("in Spanish")
