"""What only a browser shows of the Decks page. The rest is in tests/dashboard/screens/test_decks.py."""

from pathlib import Path

from db.decks import library
from db.decks.deck_sheet import read_deck
from engine.espinas.cards import Card
from tests.browser.harness import PHONE
from tests.browser.room import fits_the_room

SAMPLE = Path(__file__).parents[1] / "samples" / "deck.csv"
AWKWARD = '**x** ![](y) <b>$z$ "q" 🕯'


def test_typing_and_importing_a_deck_fit_the_room_and_a_refusal_keeps_the_text(screen, store):
    fits_the_room(screen.open("/decks").sees("None yet"))
    fits_the_room(screen.tap("New deck").tap("Create the deck").sees("A name cannot be empty"))
    screen.fill("Name of the deck", AWKWARD).tap("Create the deck").sees(AWKWARD)

    # The browser's own script also keeps and empties these boxes.
    screen.tap("Add a card").fill("Title", "Desván").touch("To the left").tap("Save and add another")
    assert screen.sees("Saved: Desván").field("Title").input_value() == ""
    screen.tap("Event").fill("Text", AWKWARD).tap("Save").sees("at least one key term")
    assert screen.field("Text").input_value() == AWKWARD
    fits_the_room(screen)
    fits_the_room(screen.fill("Key terms", "muñeca").touch("2").tap("Save"))
    assert AWKWARD in screen.page.locator(".deck-face").inner_text()
    assert library.cards(store, library.named(store, AWKWARD).id) == (
        Card("location", "grey", "Desván", who="left"),
        Card("event", "grey", "", AWKWARD, ("muñeca",), hands=2),
    )

    screen.visit("/decks?do=import").page.locator("input[type=file]").set_input_files(SAMPLE)
    fits_the_room(screen.sees("The file holds 1 Access card").settle())
    with screen.page.expect_download() as started:
        screen.tap("Import 7 cards").touch("Export xlsx")
    assert read_deck(started.value.path().read_bytes()).cards == read_deck(SAMPLE.read_bytes()).cards


def test_a_starter_deck_opens_at_its_top_on_a_phone(new_screen):
    screen = new_screen(size=PHONE, locale="fr-FR").open("/decks").tap("Ouvrir", 2).sees("Buanderie")
    screen.page.wait_for_function("document.querySelector('.stMain').scrollTop === 0")
    fits_the_room(screen)
